// hipBLAS, which is cuBLAS under AMD's names.
#pragma once

#include <crosslane/hipblas_names.h>
#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#define HIPBLAS_R_16F CUDA_R_16F
#define HIPBLAS_R_16B CUDA_R_16BF
#define HIPBLAS_R_32F CUDA_R_32F
#define HIPBLAS_R_64F CUDA_R_64F
#define HIPBLAS_R_8I CUDA_R_8I
#define HIPBLAS_R_32I CUDA_R_32I
#define HIPBLAS_C_32F CUDA_C_32F
#define HIPBLAS_C_64F CUDA_C_64F
#define hipblasStatusToString cublasGetStatusName
#define hipblasGemmEx_v2 cublasGemmEx
#define hipblasGemmStridedBatchedEx_v2 cublasGemmStridedBatchedEx

typedef cudaDataType hipblasDatatype_t;
typedef cuComplex hipblasComplex;
typedef cuDoubleComplex hipblasDoubleComplex;
#ifdef __cplusplus
typedef __half hipblasHalf;
#endif
