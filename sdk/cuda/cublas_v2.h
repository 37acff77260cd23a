// cuBLAS. A call that is not here is missing.
#pragma once
#define CUBLAS_V2_H_
#define CUBLAS_API_H_ // NVIDIA's samples test this before they describe its errors.

#include "cuComplex.h"
#include "cuda_bf16.h"
#include "driver_types.h"
#include "library_types.h"

#include <stdint.h>

#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 8
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120800

#define __CUBLAS_STATUSES(ROW)                                                                     \
  ROW(CUBLAS_STATUS_SUCCESS, 0, "success")                                                         \
  ROW(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the handle has not been created")                         \
  ROW(CUBLAS_STATUS_ALLOC_FAILED, 3, "there is not enough memory")                                 \
  ROW(CUBLAS_STATUS_INVALID_VALUE, 7, "an argument is not valid")                                  \
  ROW(CUBLAS_STATUS_ARCH_MISMATCH, 8, "the device lacks a feature")                                \
  ROW(CUBLAS_STATUS_MAPPING_ERROR, 11, "a copy failed")                                            \
  ROW(CUBLAS_STATUS_EXECUTION_FAILED, 13, "a kernel or a call of the runtime failed")              \
  ROW(CUBLAS_STATUS_INTERNAL_ERROR, 14, "an internal error")                                       \
  ROW(CUBLAS_STATUS_NOT_SUPPORTED, 15, "that is not supported")                                    \
  ROW(CUBLAS_STATUS_LICENSE_ERROR, 16, "a licence is missing")

#define __CUBLAS_STATUS(name, value, text) name = value,
typedef enum { __CUBLAS_STATUSES(__CUBLAS_STATUS) } cublasStatus_t;
#undef __CUBLAS_STATUS

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C, CUBLAS_OP_HERMITAN = 2 } cublasOperation_t;
typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;

// These two allow less precision or choose a method, and so need not be obeyed.
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;
typedef enum {
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_ALGO0,
  CUBLAS_GEMM_ALGO23 = 23,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_ALGO0_TENSOR_OP,
  CUBLAS_GEMM_ALGO15_TENSOR_OP = 115
} cublasGemmAlgo_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32
} cublasComputeType_t;

#ifdef __cplusplus
extern "C" {
#endif

const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);

#define __CALL(name, parameters, ...) cublasStatus_t cublas##name parameters;
#include "crosslane/host/blas_calls.def"

#define cublasCreate_v2 cublasCreate
#define cublasDestroy_v2 cublasDestroy
#define cublasSetStream_v2 cublasSetStream

#ifdef __cplusplus
}

// Before cuBLAS 11, the type to compute in was a type of data.
extern "C++" {
static inline cublasComputeType_t __cublas_compute_type(cudaDataType type) {
  return type == CUDA_R_16F                         ? CUBLAS_COMPUTE_16F
         : type == CUDA_R_32I                       ? CUBLAS_COMPUTE_32I
         : type == CUDA_R_64F || type == CUDA_C_64F ? CUBLAS_COMPUTE_64F
                                                    : CUBLAS_COMPUTE_32F;
}

static inline cublasStatus_t cublasGemmEx(cublasHandle_t h, cublasOperation_t opA,
                                          cublasOperation_t opB, int m, int n, int k,
                                          const void *alpha, const void *a, cudaDataType typeA,
                                          int lda, const void *b, cudaDataType typeB, int ldb,
                                          const void *beta, void *c, cudaDataType typeC, int ldc,
                                          cudaDataType compute, cublasGemmAlgo_t algo) {
  return cublasGemmEx(h, opA, opB, m, n, k, alpha, a, typeA, lda, b, typeB, ldb, beta, c, typeC,
                      ldc, __cublas_compute_type(compute), algo);
}

static inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t h, cublasOperation_t opA, cublasOperation_t opB, int m, int n, int k,
    const void *alpha, const void *a, cudaDataType typeA, int lda, long long strideA, const void *b,
    cudaDataType typeB, int ldb, long long strideB, const void *beta, void *c, cudaDataType typeC,
    int ldc, long long strideC, int count, cudaDataType compute, cublasGemmAlgo_t algo) {
  return cublasGemmStridedBatchedEx(h, opA, opB, m, n, k, alpha, a, typeA, lda, strideA, b, typeB,
                                    ldb, strideB, beta, c, typeC, ldc, strideC, count,
                                    __cublas_compute_type(compute), algo);
}
}
#endif
