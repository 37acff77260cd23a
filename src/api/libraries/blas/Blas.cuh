// cuBLAS's routines, each for every type. Calls.hip exports them.
#pragma once

#include "api/libraries/Work.cuh"

#include <cublas_v2.h>

struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
  cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;

  bool hasDevicePointers() const { return pointerMode == CUBLAS_POINTER_MODE_DEVICE; }
};

namespace crosslane::libraries::blas {

using Handle = cublasHandle_t;
using Operation = cublasOperation_t;

constexpr cublasStatus_t codes[] = {CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_INVALID_VALUE,
                                    CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_NOT_SUPPORTED,
                                    CUBLAS_STATUS_EXECUTION_FAILED};

inline cublasContext &contextOf(Handle handle) { return required(handle, Failure::NotInitialised); }

/// A batch of matrices, with any steps between their rows and their columns.
struct Matrix {
  enum Shape { General, Symmetric, Triangular, UnitTriangular };

  Values values;
  Index columnStep = 0;
  Index batchStep = 0;
  Index rowStep = 1;
  /// Whether `values.data` is a list, on the device, of the matrices' addresses.
  bool isListed = false;
  bool isConjugated = false;
  Shape shape = General;
  /// Which half is stored, unless it is general.
  bool isUpper = false;

  ANYWHERE bool stores(Index row, Index column) const {
    return shape == General || (isUpper ? row <= column : row >= column);
  }

  template <typename T> ANYWHERE T get(Index row, Index column, Index batch) const {
    if (shape == General)
      return stored<T>(row, column, batch);
    if (shape == UnitTriangular && row == column)
      return T(1);
    if (stores(row, column))
      return stored<T>(row, column, batch);
    return shape == Symmetric ? stored<T>(column, row, batch) : T(0);
  }

  template <typename T> ANYWHERE void set(Index row, Index column, Index batch, T value) const {
    member(batch).set(offsetOf(row, column, batch), value);
  }

  ANYWHERE Matrix transposed() const {
    Matrix other = *this;
    other.rowStep = columnStep;
    other.columnStep = rowStep;
    other.isUpper = !isUpper;
    return other;
  }

  /// What the operation makes of it has this many rows and columns. Refuses too small a step.
  Matrix under(Operation operation, Index rows, Index columns) const {
    require(operation <= CUBLAS_OP_C && rows >= 0 && columns >= 0);
    require(columnStep >= std::max<Index>(operation == CUBLAS_OP_N ? rows : columns, 1));
    Matrix result = operation == CUBLAS_OP_N ? *this : transposed();
    result.isConjugated = operation == CUBLAS_OP_C;
    return result;
  }

private:
  ANYWHERE Values member(Index batch) const {
    return {isListed ? static_cast<void *const *>(values.data)[batch] : values.data, values.type};
  }
  ANYWHERE Index offsetOf(Index row, Index column, Index batch) const {
    return row * rowStep + column * columnStep + batch * batchStep;
  }
  template <typename T> ANYWHERE T stored(Index row, Index column, Index batch) const {
    const T value = member(batch).get<T>(offsetOf(row, column, batch));
    return isConjugated ? conjugate(value) : value;
  }
};

struct Vector {
  Values values;
  Index step;

  /// With a negative step, the first element is the last in memory.
  Matrix asColumn(Index count) const {
    const Index first = step < 0 && count > 0 ? (1 - count) * step : 0;
    return {
        {static_cast<char *>(values.data) + first * sizeOf(values.type), values.type}, 0, 0, step};
  }
};

/// D = alpha A B + beta C, in the type of alpha. D has `size.x` rows and `size.y` columns, and only
/// the half that it stores is written.
struct Product {
  Box size;
  Index depth;
  Values alpha;
  Matrix a, b;
  Values beta;
  Matrix c, d;
  bool hasAlphaOnDevice = false;
  bool hasBetaOnDevice = false;
};

void multiply(cudaStream_t stream, const Product &product);

/// Each queues the work for OpenBLAS, or gives false if the device is no CPU or the job is not for
/// it.
bool multiplyOnHost(cudaStream_t stream, const Product &product);
/// A X = B, in place of B.
bool solveOnHost(cudaStream_t stream, Box size, const Matrix &a, const Matrix &b);

/// Alpha or beta, whose type follows from the other two.
Values factor(const void *value, cublasComputeType_t compute, cudaDataType result);

void axpy(Handle, Index n, Values alpha, Vector x, Vector y);
void scal(Handle, Index n, Values alpha, Vector x);
void copy(Handle, Index n, Vector x, Vector y, bool swaps);
void rot(Handle, Index n, Vector x, Vector y, Values cosine, Values sine);
void geam(Handle, Operation, Operation, Index m, Index n, Values alpha, Matrix a, Values beta,
          Matrix b, Matrix c);
void dgmm(Handle, cublasSideMode_t, Index m, Index n, Matrix a, Vector x, Matrix c);

void dot(Handle, Index n, Vector x, Vector y, bool conjugates, Values result);
void nrm2(Handle, Index n, Vector x, Values result);
void asum(Handle, Index n, Vector x, Values result);
/// The sign is 1 for the largest, and -1 for the smallest.
void extremum(Handle, Index n, Vector x, int sign, void *result, size_t bytes);

void gemm(Handle, Operation, Operation, Index m, Index n, Index k, Values alpha, Matrix a, Matrix b,
          Values beta, Matrix c, Index count);
void gemv(Handle, Operation, Index m, Index n, Values alpha, Matrix a, Vector x, Values beta,
          Vector y);
void ger(Handle, Index m, Index n, Values alpha, Vector x, Vector y, bool conjugates, Matrix a);
void symm(Handle, cublasSideMode_t, Index m, Index n, Values alpha, Matrix a, Matrix b, Values beta,
          Matrix c);
void syrk(Handle, Operation, Index n, Index k, Values alpha, Matrix a, Values beta, Matrix c);
void trmm(Handle, cublasSideMode_t, Operation, Index m, Index n, Values alpha, Matrix a, Matrix b,
          Matrix c);

void trsv(Handle, Operation, Index n, Matrix a, Vector x);
void trsm(Handle, cublasSideMode_t, Operation, Index m, Index n, Values alpha, Matrix a, Matrix b,
          Index count);
void getrf(Handle, int n, Matrix a, int *pivots, int *info, int count);
void getrs(Handle, Operation, int n, int columns, Matrix a, const int *pivots, Matrix b, int *info,
           int count);
void getri(Handle, int n, Matrix a, const int *pivots, Matrix c, int *info, int count);

} // namespace crosslane::libraries::blas
