// On the CPU, large products and solutions go to OpenBLAS, as a host function in the stream.
#include "api/libraries/blas/Blas.cuh"

#include <cblas.h>
#include <functional>
#include <memory>

namespace crosslane::libraries::blas {
namespace {

/// A matrix that is not read has no rows.
struct Use {
  const Matrix &matrix;
  Box size;
};

/// Whether the host may touch it. A kernel that strays gives an error, where OpenBLAS would crash.
bool isWithinAllocation(const Use &use) {
  const auto &[matrix, size] = use;
  cudaPointerAttributes kind;
  char *base = nullptr;
  size_t bytes = 0;
  if (size.x * size.y == 0)
    return true;
  if (matrix.isListed || std::min({matrix.rowStep, matrix.columnStep, matrix.batchStep}) < 0 ||
      std::max({size.x, size.y, matrix.rowStep, matrix.columnStep}) > INT32_MAX ||
      cudaPointerGetAttributes(&kind, matrix.values.data) != cudaSuccess ||
      kind.type == cudaMemoryTypeUnregistered)
    return false;
  check(cudaError_t(
      hipMemGetAddressRange(reinterpret_cast<void **>(&base), &bytes, matrix.values.data)));
  const Index last = (size.x - 1) * matrix.rowStep + (size.y - 1) * matrix.columnStep +
                     (size.z - 1) * matrix.batchStep;
  return static_cast<char *>(matrix.values.data) - base + (last + 1) * sizeOf(matrix.values.type) <=
         bytes;
}

bool runOnHost(cudaStream_t stream, std::initializer_list<Use> uses, std::function<void()> work) {
  int isAllowed = 0;
  cudaStreamCaptureStatus capture;
  check(cudaCrosslaneHostMayCompute(&isAllowed));
  check(cudaStreamIsCapturing(stream, &capture));
  // A graph would run the function again after it has been freed.
  if (!isAllowed || capture != cudaStreamCaptureStatusNone ||
      !std::ranges::all_of(uses, isWithinAllocation))
    return false;
  using Work = std::function<void()>;
  auto owned = std::make_unique<Work>(std::move(work));
  check(cudaLaunchHostFunc(
      stream, [](void *given) { (*std::unique_ptr<Work>(static_cast<Work *>(given)))(); },
      owned.get()));
  owned.release();
  return true;
}

/// One matrix of a batch as BLAS takes it: where it lies if that will do, or else a copy.
template <typename T> class Operand {
public:
  enum Need { AnyOrder, Columns, ColumnsUnread };

  Operand(const Matrix &matrix, Index rows, Index columns, Index batch, Need need = AnyOrder)
      : data(static_cast<T *>(matrix.values.data) + batch * matrix.batchStep),
        ld(std::max<Index>(rows, 1)) {
    const bool isPlain = matrix.values.type == typeOf<T> && matrix.shape == Matrix::General;
    const bool conjugates = isComplex<T> && matrix.isConjugated;
    if (isPlain && !conjugates && (matrix.rowStep == 1 || rows == 1) &&
        (columns == 1 || matrix.columnStep >= rows)) {
      ld = std::max<Index>(ld, matrix.columnStep);
    } else if (isPlain && need == AnyOrder && (matrix.columnStep == 1 || columns == 1) &&
               matrix.rowStep >= columns) {
      operation = conjugates ? CblasConjTrans : CblasTrans;
      ld = matrix.rowStep;
    } else {
      copy.resize(rows * columns);
      data = copy.data();
      if (need != ColumnsUnread)
        eachElement(matrix, rows, columns,
                    [&](Index i, Index j) { data[i + j * rows] = matrix.get<T>(i, j, batch); });
    }
  }

  void writeBack(const Matrix &matrix, Index rows, Index columns, Index batch) const {
    if (!copy.empty())
      eachElement(matrix, rows, columns, [&](Index i, Index j) {
        if (matrix.stores(i, j))
          matrix.set(i, j, batch, data[i + j * rows]);
      });
  }

  T *data;
  int ld;
  CBLAS_TRANSPOSE operation = CblasNoTrans;

private:
  /// In strips, which keeps a transposition within the cache.
  static void eachElement(const Matrix &matrix, Index rows, Index columns, auto body) {
    const Index strip = matrix.rowStep == 1 ? rows : 16;
    for (Index first = 0; first < rows; first += strip)
      for (Index j = 0; j < columns; ++j)
        for (Index i = first; i < std::min(first + strip, rows); ++i)
          body(i, j);
  }

  std::vector<T> copy;
};

/// BLAS takes a complex factor by its address.
template <typename T> auto passed(const T &factor) {
  if constexpr (isComplex<T>)
    return &factor;
  else
    return factor;
}

template <typename T> auto choose(auto... routines) {
  return std::get<(sizeof(RealOf<T>) == 8) + 2 * isComplex<T>>(std::tuple(routines...));
}

template <typename T> void multiplyOne(const Product &p, T alpha, T beta, Index batch) {
  using Need = typename Operand<T>::Need;
  const Index m = p.size.x, n = p.size.y;
  const Operand<T> a(p.a, m, p.depth, batch), b(p.b, p.depth, n, batch),
      d(p.d, m, n, batch, Need::ColumnsUnread);
  if (!(beta == T(0)) &&
      (d.data != static_cast<T *>(p.c.values.data) + batch * p.c.batchStep || p.c.rowStep != 1))
    for (Index j = 0; j < n; ++j)
      for (Index i = 0; i < m; ++i)
        d.data[i + j * d.ld] = p.c.get<T>(i, j, batch);
  choose<T>(cblas_sgemm, cblas_dgemm, cblas_cgemm,
            cblas_zgemm)(CblasColMajor, a.operation, b.operation, m, n, p.depth, passed(alpha),
                         a.data, a.ld, b.data, b.ld, passed(beta), d.data, d.ld);
  d.writeBack(p.d, m, n, batch);
}

} // namespace

bool multiplyOnHost(cudaStream_t stream, const Product &p) {
  bool isQueued = false;
  const auto [m, n, count] = p.size;
  withComputeType(p.alpha.type, [&]<typename T>(T) {
    const Scalar<T> alpha(p.alpha, p.hasAlphaOnDevice), beta(p.beta, p.hasBetaOnDevice);
    const Matrix factors[] = {{alpha.onDevice}, {beta.onDevice}};
    const bool readsC = p.hasBetaOnDevice || !(beta.value == T(0));
    isQueued = p.depth != 0 && runOnHost(stream,
                                         {{p.a, {m, p.depth, count}},
                                          {p.b, {p.depth, n, count}},
                                          {p.c, {readsC ? m : 0, n, count}},
                                          {p.d, p.size},
                                          {factors[0], {p.hasAlphaOnDevice}},
                                          {factors[1], {p.hasBetaOnDevice}}},
                                         [=] {
                                           for (Index batch = 0; batch < p.size.z; ++batch)
                                             multiplyOne(p, alpha.get(), beta.get(), batch);
                                         });
  });
  return isQueued;
}

bool solveOnHost(cudaStream_t stream, Box size, const Matrix &a, const Matrix &b) {
  return size.z == 1 && runOnHost(stream, {{a, {size.x, size.x}}, {b, size}}, [=] {
           withComputeType(b.values.type, [&]<typename T>(T) {
             const T one = 1;
             const Operand<T> left(a, size.x, size.x, 0),
                 right(b, size.x, size.y, 0, Operand<T>::Columns);
             choose<T>(cblas_strsm, cblas_dtrsm, cblas_ctrsm,
                       cblas_ztrsm)(CblasColMajor, CblasLeft, a.isUpper ? CblasUpper : CblasLower,
                                    CblasNoTrans, CblasNonUnit, size.x, size.y, passed(one),
                                    left.data, left.ld, right.data, right.ld);
             right.writeBack(b, size.x, size.y, 0);
           });
         });
}

} // namespace crosslane::libraries::blas
