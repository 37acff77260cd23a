// cuSPARSE. A call that is not here is missing.
#pragma once
#define CUSPARSE_H_
#define CUSPARSEAPI // NVIDIA's samples test this before they describe its errors.

#include "cuComplex.h"
#include "cuda_fp16.h"
#include "cuda_runtime_api.h"
#include "library_types.h"

#include <stdint.h>
#include <stdio.h>

#define CUSPARSE_VER_MAJOR 12
#define CUSPARSE_VER_MINOR 5
#define CUSPARSE_VERSION 12500

#define __CUSPARSE_STATUSES(ROW)                                                                   \
  ROW(CUSPARSE_STATUS_SUCCESS, "success")                                                          \
  ROW(CUSPARSE_STATUS_NOT_INITIALIZED, "the handle has not been created")                          \
  ROW(CUSPARSE_STATUS_ALLOC_FAILED, "there is not enough memory")                                  \
  ROW(CUSPARSE_STATUS_INVALID_VALUE, "an argument is not valid")                                   \
  ROW(CUSPARSE_STATUS_ARCH_MISMATCH, "the device lacks a feature")                                 \
  ROW(CUSPARSE_STATUS_MAPPING_ERROR, "a copy failed")                                              \
  ROW(CUSPARSE_STATUS_EXECUTION_FAILED, "a kernel or a call of the runtime failed")                \
  ROW(CUSPARSE_STATUS_INTERNAL_ERROR, "an internal error")                                         \
  ROW(CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, "that type of matrix is not supported")           \
  ROW(CUSPARSE_STATUS_ZERO_PIVOT, "a pivot is zero")                                               \
  ROW(CUSPARSE_STATUS_NOT_SUPPORTED, "that is not supported")                                      \
  ROW(CUSPARSE_STATUS_INSUFFICIENT_RESOURCES, "there are not enough resources")

#define __CUSPARSE_STATUS(name, text) name,
typedef enum { __CUSPARSE_STATUSES(__CUSPARSE_STATUS) } cusparseStatus_t;
#undef __CUSPARSE_STATUS

typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseMatDescr *cusparseMatDescr_t;
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef struct cusparseSpVecDescr *cusparseSpVecDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;
typedef const struct cusparseSpMatDescr *cusparseConstSpMatDescr_t;
typedef const struct cusparseSpVecDescr *cusparseConstSpVecDescr_t;
typedef const struct cusparseDnMatDescr *cusparseConstDnMatDescr_t;
typedef const struct cusparseDnVecDescr *cusparseConstDnVecDescr_t;
// What one call works out for a later one.
typedef struct cusparseAnalysis *cusparseSpSVDescr_t, *cusparseSpSMDescr_t, *cusparseSpGEMMDescr_t,
    *csrilu02Info_t;

typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum {
  CUSPARSE_OPERATION_NON_TRANSPOSE,
  CUSPARSE_OPERATION_TRANSPOSE,
  CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef enum { CUSPARSE_FORMAT_CSR = 1, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO } cusparseFormat_t;
typedef enum {
  CUSPARSE_ORDER_COL = 1,
  CUSPARSE_ORDER_ROW,
  CUSPARSE_ORDER_COLUMN = 1
} cusparseOrder_t;
typedef enum { CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN } cusparseDirection_t;
typedef enum { CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER } cusparseFillMode_t;
typedef enum { CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT } cusparseDiagType_t;
typedef enum { CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC } cusparseAction_t;
typedef enum { CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE } cusparseSpMatAttribute_t;
typedef enum {
  CUSPARSE_MATRIX_TYPE_GENERAL,
  CUSPARSE_MATRIX_TYPE_SYMMETRIC,
  CUSPARSE_MATRIX_TYPE_HERMITIAN,
  CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;

// Each routine has one method, whichever of these is asked for.
typedef enum {
  CUSPARSE_SOLVE_POLICY_NO_LEVEL,
  CUSPARSE_SOLVE_POLICY_USE_LEVEL
} cusparseSolvePolicy_t;
typedef enum { CUSPARSE_CSR2CSC_ALG_DEFAULT = 1, CUSPARSE_CSR2CSC_ALG1 = 1 } cusparseCsr2CscAlg_t;
typedef enum {
  CUSPARSE_SPMV_ALG_DEFAULT,
  CUSPARSE_MV_ALG_DEFAULT = 0,
  CUSPARSE_SPMV_COO_ALG1,
  CUSPARSE_SPMV_CSR_ALG1,
  CUSPARSE_SPMV_CSR_ALG2,
  CUSPARSE_SPMV_COO_ALG2
} cusparseSpMVAlg_t;
typedef enum {
  CUSPARSE_SPMM_ALG_DEFAULT,
  CUSPARSE_SPMM_COO_ALG1,
  CUSPARSE_SPMM_COO_ALG2,
  CUSPARSE_SPMM_COO_ALG3,
  CUSPARSE_SPMM_CSR_ALG1,
  CUSPARSE_SPMM_COO_ALG4,
  CUSPARSE_SPMM_CSR_ALG2,
  CUSPARSE_SPMM_CSR_ALG3 = 12
} cusparseSpMMAlg_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef enum { CUSPARSE_SPSM_ALG_DEFAULT } cusparseSpSMAlg_t;
typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;
typedef enum { CUSPARSE_SPGEMM_DEFAULT } cusparseSpGEMMAlg_t;
typedef enum { CUSPARSE_SPARSETODENSE_ALG_DEFAULT } cusparseSparseToDenseAlg_t;
typedef enum { CUSPARSE_DENSETOSPARSE_ALG_DEFAULT } cusparseDenseToSparseAlg_t;

#ifdef __cplusplus
extern "C" {
#endif

const char *cusparseGetErrorName(cusparseStatus_t status);
const char *cusparseGetErrorString(cusparseStatus_t status);

#define __CALL(name, parameters, ...) cusparseStatus_t cusparse##name parameters;
#include "crosslane/host/sparse_calls.def"

#ifdef __cplusplus
}
#endif
