// Triangular systems, and batches of LU factors.
#include "api/libraries/blas/Blas.cuh"

namespace crosslane::libraries::blas {
namespace {

/// A X = B, in place of B. A thread takes a column.
void solve(cudaStream_t stream, Box size, Matrix a, Matrix b) {
  if (size.x * size.y * size.z == 0 || solveOnHost(stream, size, a, b))
    return;
  withComputeType(b.values.type, [&]<typename T>(T) {
    forEach(stream, {size.y, size.z}, [=] __device__(Index j, Index batch, Index) {
      const auto inTurn = [&](Index step) { return a.isUpper ? size.x - 1 - step : step; };
      for (Index step = 0; step < size.x; ++step) {
        const Index i = inTurn(step);
        T rest = b.get<T>(i, j, batch);
        for (Index known = 0; known < step; ++known)
          rest = rest - a.get<T>(i, inTurn(known), batch) * b.get<T>(inTurn(known), j, batch);
        b.set(i, j, batch, rest / a.get<T>(i, i, batch));
      }
    });
  });
}

template <typename T>
__device__ void swapRows(const Matrix &a, Index first, Index second, Index j, Index batch) {
  const T moved = a.get<T>(first, j, batch);
  a.set(first, j, batch, a.get<T>(second, j, batch));
  a.set(second, j, batch, moved);
}

void permute(cudaStream_t stream, Box size, const int *pivots, Matrix b, bool undoes) {
  if (pivots == nullptr)
    return;
  withComputeType(b.values.type, [&]<typename T>(T) {
    forEach(stream, {size.y, size.z}, [=] __device__(Index j, Index batch, Index) {
      for (Index step = 0; step < size.x; ++step) {
        const Index i = undoes ? size.x - 1 - step : step;
        swapRows<T>(b, i, pivots[batch * size.x + i] - 1, j, batch);
      }
    });
  });
}

void solveFactored(cudaStream_t stream, Operation op, Box size, Matrix a, const int *pivots,
                   Matrix b) {
  Matrix lower = a, upper = a;
  lower.shape = Matrix::UnitTriangular;
  upper.shape = Matrix::Triangular;
  upper.isUpper = true;
  const bool isPlain = op == CUBLAS_OP_N;
  b = b.under(CUBLAS_OP_N, size.x, size.y);
  permute(stream, size, isPlain ? pivots : nullptr, b, false);
  solve(stream, size, (isPlain ? lower : upper).under(op, size.x, size.x), b);
  solve(stream, size, (isPlain ? upper : lower).under(op, size.x, size.x), b);
  permute(stream, size, isPlain ? nullptr : pivots, b, true);
}

} // namespace

void trsv(Handle handle, Operation op, Index n, Matrix a, Vector x) {
  require(x.step != 0);
  solve(contextOf(handle).stream, {n}, a.under(op, n, n), x.asColumn(n));
}

void trsm(Handle handle, cublasSideMode_t side, Operation op, Index m, Index n, Values alpha,
          Matrix a, Matrix b, Index count) {
  const cudaStream_t stream = contextOf(handle).stream;
  const bool isLeft = side == CUBLAS_SIDE_LEFT;
  a = a.under(op, isLeft ? m : n, isLeft ? m : n);
  // With no depth, a product only scales.
  const bool isOnDevice = handle->hasDevicePointers();
  multiply(stream, {{m, n, count},
                    0,
                    alpha,
                    a,
                    a,
                    alpha,
                    b.under(CUBLAS_OP_N, m, n),
                    b,
                    isOnDevice,
                    isOnDevice});
  if (isLeft)
    solve(stream, {m, n, count}, a, b);
  else
    solve(stream, {n, m, count}, a.transposed(), b.transposed());
}

void getrf(Handle handle, int n, Matrix a, int *pivots, int *info, int count) {
  a = a.under(CUBLAS_OP_N, n, n);
  withComputeType(a.values.type, [&]<typename T>(T) {
    forEach(contextOf(handle).stream, count, [=] __device__(Index batch) {
      int firstZero = 0;
      for (int k = 0; k < n; ++k) {
        int best = k;
        for (int i = k + 1; pivots && i < n; ++i)
          best = oneNorm(a.get<T>(i, k, batch)) > oneNorm(a.get<T>(best, k, batch)) ? i : best;
        if (pivots)
          pivots[batch * n + k] = best + 1;
        for (int j = 0; best != k && j < n; ++j)
          swapRows<T>(a, k, best, j, batch);
        const T pivot = a.get<T>(k, k, batch);
        firstZero = firstZero == 0 && pivot == T(0) ? k + 1 : firstZero;
        for (int i = k + 1; !(pivot == T(0)) && i < n; ++i) {
          const T multiple = a.get<T>(i, k, batch) / pivot;
          a.set(i, k, batch, multiple);
          for (int j = k + 1; j < n; ++j)
            a.set(i, j, batch, a.get<T>(i, j, batch) - multiple * a.get<T>(k, j, batch));
        }
      }
      if (info)
        info[batch] = firstZero;
    });
  });
}

void getrs(Handle handle, Operation op, int n, int columns, Matrix a, const int *pivots, Matrix b,
           int *info, int count) {
  required(info) = 0;
  solveFactored(contextOf(handle).stream, op, {n, columns, count}, a, pivots, b);
}

void getri(Handle handle, int n, Matrix a, const int *pivots, Matrix c, int *info, int count) {
  const cudaStream_t stream = contextOf(handle).stream;
  c = c.under(CUBLAS_OP_N, n, n);
  withComputeType(a.values.type, [&]<typename T>(T) {
    forEach(stream, count, [=] __device__(Index batch) {
      info[batch] = 0;
      for (int j = n - 1; j >= 0; --j) {
        if (a.get<T>(j, j, batch) == T(0))
          info[batch] = j + 1;
        for (int i = 0; i < n; ++i)
          c.set(i, j, batch, T(i == j));
      }
    });
  });
  solveFactored(stream, CUBLAS_OP_N, {n, n, count}, a, pivots, c);
}

} // namespace crosslane::libraries::blas
