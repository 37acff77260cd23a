// Defines the exported functions from their table.
#include "api/libraries/blas/Blas.cuh"

#include <optional>

namespace crosslane::libraries::blas {
namespace {

Values of(const __half *data) { return {data, CUDA_R_16F}; }
Values of(const float *data) { return {data, CUDA_R_32F}; }
Values of(const double *data) { return {data, CUDA_R_64F}; }
Values of(const cuComplex *data) { return {data, CUDA_C_32F}; }
Values of(const cuDoubleComplex *data) { return {data, CUDA_C_64F}; }

Matrix listed(Values list, Index ld) {
  return {.values = list, .columnStep = ld, .isListed = true};
}

template <typename T> Matrix listed(T *const *list, Index ld) {
  return listed({list, of(static_cast<T *>(nullptr)).type}, ld);
}

Matrix symmetric(Matrix matrix, cublasFillMode_t fill) {
  require(fill <= CUBLAS_FILL_MODE_UPPER);
  matrix.shape = Matrix::Symmetric;
  matrix.isUpper = fill == CUBLAS_FILL_MODE_UPPER;
  return matrix;
}

Matrix triangular(Matrix matrix, cublasFillMode_t fill, cublasDiagType_t diagonal) {
  matrix = symmetric(matrix, fill);
  matrix.shape = diagonal == CUBLAS_DIAG_UNIT ? Matrix::UnitTriangular : Matrix::Triangular;
  return matrix;
}

void create(Handle *handle) {
  int device = 0;
  require(cudaGetDevice(&device) == cudaSuccess, Failure::NotInitialised);
  required(handle) = new cublasContext;
}

void destroy(Handle handle) { delete &contextOf(handle); }

void copyMatrix(Index rows, Index columns, Index size, const void *from, Index fromStep, void *to,
                Index toStep, std::optional<cudaStream_t> stream) {
  require(rows >= 0 && columns >= 0 && std::min({size, fromStep, toStep}) > 0);
  const cudaError_t code = stream
                               ? cudaMemcpy2DAsync(to, toStep * size, from, fromStep * size,
                                                   rows * size, columns, cudaMemcpyDefault, *stream)
                               : cudaMemcpy2D(to, toStep * size, from, fromStep * size, rows * size,
                                              columns, cudaMemcpyDefault);
  if (code != cudaSuccess)
    throw CUBLAS_STATUS_MAPPING_ERROR;
}

} // namespace

Values factor(const void *value, cublasComputeType_t compute, cudaDataType result) {
  const bool isComplex = result == CUDA_C_32F || result == CUDA_C_64F;
  switch (compute) {
  case CUBLAS_COMPUTE_16F:
  case CUBLAS_COMPUTE_16F_PEDANTIC:
    return {value, CUDA_R_16F};
  case CUBLAS_COMPUTE_32I:
  case CUBLAS_COMPUTE_32I_PEDANTIC:
    return {value, CUDA_R_32I};
  case CUBLAS_COMPUTE_64F:
  case CUBLAS_COMPUTE_64F_PEDANTIC:
    return {value, isComplex ? CUDA_C_64F : CUDA_R_64F};
  default:
    return {value, isComplex ? CUDA_C_32F : CUDA_R_32F};
  }
}

extern "C" {

#define __CALL(name, parameters, ...)                                                              \
  cublasStatus_t cublas##name parameters {                                                         \
    return boundary(codes, [&] { __VA_ARGS__; });                                                  \
  }
#include <crosslane/host/blas_calls.def>

#define NAME(name, value, text) status == name ? #name:
#define TEXT(name, value, text) status == name ? text:
const char *cublasGetStatusName(cublasStatus_t status) { return __CUBLAS_STATUSES(NAME) "unknown"; }
const char *cublasGetStatusString(cublasStatus_t status) {
  return __CUBLAS_STATUSES(TEXT) "unknown";
}

} // extern "C"

} // namespace crosslane::libraries::blas
