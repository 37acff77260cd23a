#include "api/libraries/blas/Blas.cuh"

namespace crosslane::libraries::blas {
namespace {

/// Calls `body(x, y)` with each pair of elements, and then stores those that it may change.
template <typename T, bool changesX, bool changesY, typename Body>
void updatePairs(Handle handle, Index n, Vector first, Vector second, Body body) {
  const Matrix xs = first.asColumn(n), ys = second.asColumn(n);
  first.values.requireFits<T>();
  second.values.requireFits<T>();
  forEach(contextOf(handle).stream, n, [=] __device__(Index i) {
    T x = xs.values.get<T>(i * xs.rowStep), y = ys.values.get<T>(i * ys.rowStep);
    body(x, y);
    if (changesX)
      xs.values.set(i * xs.rowStep, x);
    if (changesY)
      ys.values.set(i * ys.rowStep, y);
  });
}

} // namespace

void axpy(Handle handle, Index n, Values alpha, Vector x, Vector y) {
  withComputeType(y.values.type, [&]<typename T>(T) {
    const Scalar<T> scale(alpha, contextOf(handle).hasDevicePointers());
    updatePairs<T, false, true>(handle, n, x, y,
                                [=] __device__(T & from, T & to) { to = to + scale.get() * from; });
  });
}

void scal(Handle handle, Index n, Values alpha, Vector x) {
  withComputeType(x.values.type, [&]<typename T>(T) {
    const Scalar<T> scale(alpha, contextOf(handle).hasDevicePointers());
    updatePairs<T, true, false>(handle, x.step > 0 ? n : 0, x, x,
                                [=] __device__(T & each, T &) { each = scale.get() * each; });
  });
}

void copy(Handle handle, Index n, Vector x, Vector y, bool swaps) {
  withComputeType(x.values.type, [&]<typename T>(T) {
    const Matrix from = x.asColumn(n), to = y.asColumn(n);
    forEach(contextOf(handle).stream, n, [=] __device__(Index i) {
      T &source = static_cast<T *>(from.values.data)[i * from.rowStep];
      T &target = static_cast<T *>(to.values.data)[i * to.rowStep];
      const T moved = source;
      if (swaps)
        source = target;
      target = moved;
    });
  });
}

void rot(Handle handle, Index n, Vector x, Vector y, Values cosine, Values sine) {
  const bool isOnDevice = contextOf(handle).hasDevicePointers();
  withComputeType(x.values.type, [&]<typename T>(T) {
    const Scalar<T> c(cosine, isOnDevice), s(sine, isOnDevice);
    updatePairs<T, true, true>(handle, n, x, y, [=] __device__(T & first, T & second) {
      const T old = first;
      first = c.get() * old + s.get() * second;
      second = c.get() * second - s.get() * old;
    });
  });
}

void geam(Handle handle, Operation opA, Operation opB, Index m, Index n, Values alpha, Matrix a,
          Values beta, Matrix b, Matrix c) {
  const bool isOnDevice = contextOf(handle).hasDevicePointers();
  a = a.under(opA, m, n);
  b = b.under(opB, m, n);
  c = c.under(CUBLAS_OP_N, m, n);
  withComputeType(c.values.type, [&]<typename T>(T) {
    const Scalar<T> ofA(alpha, isOnDevice), ofB(beta, isOnDevice);
    forEach(handle->stream, {m, n}, [=] __device__(Index i, Index j, Index) {
      const T first = plusScaled(T(0), ofA.get(), [&] { return a.get<T>(i, j, 0); });
      c.set(i, j, 0, plusScaled(first, ofB.get(), [&] { return b.get<T>(i, j, 0); }));
    });
  });
}

void dgmm(Handle handle, cublasSideMode_t side, Index m, Index n, Matrix a, Vector x, Matrix c) {
  const bool isLeft = side == CUBLAS_SIDE_LEFT;
  const Matrix diagonal = isLeft ? x.asColumn(m) : x.asColumn(n).transposed();
  a = a.under(CUBLAS_OP_N, m, n);
  c = c.under(CUBLAS_OP_N, m, n);
  withComputeType(c.values.type, [&]<typename T>(T) {
    forEach(contextOf(handle).stream, {m, n}, [=] __device__(Index i, Index j, Index) {
      c.set(i, j, 0, a.get<T>(i, j, 0) * diagonal.get<T>(i, j, 0));
    });
  });
}

} // namespace crosslane::libraries::blas
