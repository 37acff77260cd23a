// Every routine that is a product of matrices in some form.
#include "api/libraries/blas/Blas.cuh"

namespace crosslane::libraries::blas {
namespace {

constexpr Operation plain = CUBLAS_OP_N;

void multiplyInPlace(Handle handle, Box size, Index depth, Values alpha, const Matrix &a,
                     const Matrix &b, Values beta, const Matrix &c) {
  const bool isOnDevice = contextOf(handle).hasDevicePointers();
  multiply(handle->stream, {size, depth, alpha, a, b, beta, c, c, isOnDevice, isOnDevice});
}

} // namespace

void multiply(cudaStream_t stream, const Product &product) {
  const Product p = product;
  require(p.size.z >= 0);
  withComputeType(p.alpha.type, [&]<typename T>(T) {
    const Scalar<T> alpha(p.alpha, p.hasAlphaOnDevice), beta(p.beta, p.hasBetaOnDevice);
    for (const Matrix *each : {&p.a, &p.b, &p.c, &p.d})
      each->values.requireFits<T>();
    if (p.size.x * p.size.y * p.size.z == 0 || multiplyOnHost(stream, p))
      return;
    forEach(stream, p.size, [=] __device__(Index i, Index j, Index batch) {
      if (!p.d.stores(i, j))
        return;
      T sum = 0;
      for (Index k = 0, depth = alpha.get() == T(0) ? 0 : p.depth; k < depth; ++k)
        sum = sum + p.a.get<T>(i, k, batch) * p.b.get<T>(k, j, batch);
      p.d.set(i, j, batch,
              plusScaled(alpha.get() * sum, beta.get(), [&] { return p.c.get<T>(i, j, batch); }));
    });
  });
}

void gemm(Handle handle, Operation opA, Operation opB, Index m, Index n, Index k, Values alpha,
          Matrix a, Matrix b, Values beta, Matrix c, Index count) {
  multiplyInPlace(handle, {m, n, count}, k, alpha, a.under(opA, m, k), b.under(opB, k, n), beta,
                  c.under(plain, m, n));
}

void gemv(Handle handle, Operation op, Index m, Index n, Values alpha, Matrix a, Vector x,
          Values beta, Vector y) {
  require(x.step != 0 && y.step != 0);
  const Index rows = op == plain ? m : n, depth = op == plain ? n : m;
  multiplyInPlace(handle, {rows, depth != 0}, depth, alpha, a.under(op, rows, depth),
                  x.asColumn(depth), beta, y.asColumn(rows));
}

void ger(Handle handle, Index m, Index n, Values alpha, Vector x, Vector y, bool conjugates,
         Matrix a) {
  require(x.step != 0 && y.step != 0);
  Matrix row = y.asColumn(n).transposed();
  row.isConjugated = conjugates;
  withComputeType(alpha.type, [&]<typename T>(T) {
    const T one = 1;
    multiply(contextOf(handle).stream, {{m, n},
                                        1,
                                        alpha,
                                        x.asColumn(m),
                                        row,
                                        {&one, alpha.type},
                                        a.under(plain, m, n),
                                        a,
                                        handle->hasDevicePointers()});
  });
}

void symm(Handle handle, cublasSideMode_t side, Index m, Index n, Values alpha, Matrix a, Matrix b,
          Values beta, Matrix c) {
  if (side == CUBLAS_SIDE_LEFT)
    gemm(handle, plain, plain, m, n, m, alpha, a, b, beta, c, 1);
  else
    gemm(handle, plain, plain, m, n, n, alpha, b, a, beta, c, 1);
}

void syrk(Handle handle, Operation op, Index n, Index k, Values alpha, Matrix a, Values beta,
          Matrix c) {
  a = a.under(op == plain ? plain : CUBLAS_OP_T, n, k);
  multiplyInPlace(handle, {n, n}, k, alpha, a, a.transposed(), beta, c.under(plain, n, n));
}

void trmm(Handle handle, cublasSideMode_t side, Operation op, Index m, Index n, Values alpha,
          Matrix a, Matrix b, Matrix c) {
  const cudaStream_t stream = contextOf(handle).stream;
  const bool isLeft = side == CUBLAS_SIDE_LEFT;
  const Index order = isLeft ? m : n, size = sizeOf(b.values.type);
  a = a.under(op, order, order);
  // C may be B.
  const Scratch<char> room(stream, b.under(plain, m, n).columnStep * n * size);
  check(cudaMemcpy2DAsync(room.data, b.columnStep * size, b.values.data, b.columnStep * size,
                          m * size, n, cudaMemcpyDefault, stream));
  b.values.data = room.data;
  const Complex<double> zero = 0;
  multiply(stream, {{m, n},
                    order,
                    alpha,
                    isLeft ? a : b,
                    isLeft ? b : a,
                    {&zero, alpha.type},
                    c,
                    c.under(plain, m, n),
                    handle->hasDevicePointers()});
}

} // namespace crosslane::libraries::blas
