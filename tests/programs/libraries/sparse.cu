// cuSPARSE, on this matrix:  2 0 1
//                            0 4 0
//                            3 5 8
#include "../api/api.h"

#include <cusparse.h>

using Floats = std::vector<float>;
constexpr auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr auto real = CUDA_R_32F;
constexpr auto index32 = CUSPARSE_INDEX_32I;
const float one = 1, zero = 0;
cusparseHandle_t handle;
void *room;

cusparseSpMatDescr_t byRows() {
  cusparseSpMatDescr_t matrix;
  EXPECT_OK(cusparseCreateCsr(&matrix, 3, 3, 6, upload<int>({0, 2, 3, 6}),
                              upload<int>({0, 2, 1, 0, 1, 2}), upload<float>({2, 1, 4, 3, 5, 8}),
                              index32, index32, CUSPARSE_INDEX_BASE_ZERO, real));
  return matrix;
}

cusparseSpMatDescr_t byEntries() {
  cusparseSpMatDescr_t matrix;
  EXPECT_OK(cusparseCreateCoo(&matrix, 3, 3, 6, upload<int>({1, 1, 2, 3, 3, 3}),
                              upload<int>({1, 3, 2, 1, 2, 3}), upload<float>({2, 1, 4, 3, 5, 8}),
                              index32, CUSPARSE_INDEX_BASE_ONE, real));
  return matrix;
}

struct Vector {
  float *values;
  cusparseDnVecDescr_t described;
  explicit Vector(const Floats &given) : values(upload(given)) {
    EXPECT_OK(cusparseCreateDnVec(&described, 3, values, real));
  }
};

Floats timesVector(cusparseSpMatDescr_t matrix, cusparseOperation_t operation) {
  const Vector x({1, 10, 100}), y({1, 1, 1});
  const float beta = 0.5F;
  EXPECT_OK(cusparseSpMV(handle, operation, &one, matrix, x.described, &beta, y.described, real,
                         CUSPARSE_SPMV_ALG_DEFAULT, room));
  return download(y.values, 3);
}

void timesMatrix() {
  cusparseDnMatDescr_t b, c;
  float *out = allocate<float>(6);
  cusparseCreateDnMat(&b, 3, 2, 2, upload<float>({1, 0, 0, 1, 1, 1}), real, CUSPARSE_ORDER_ROW);
  cusparseCreateDnMat(&c, 3, 2, 2, out, real, CUSPARSE_ORDER_ROW);
  EXPECT_OK(cusparseSpMM(handle, plain, plain, &one, byRows(), b, &zero, c, real,
                         CUSPARSE_SPMM_ALG_DEFAULT, room));
  EXPECT(download(out, 6) == Floats{3, 1, 0, 4, 11, 13});
}

void oneMatrixTimesABatch() {
  const cusparseSpMatDescr_t a = byRows();
  cusparseDnMatDescr_t b, c;
  float *out = allocate<float>(6);
  cusparseCreateDnMat(&b, 3, 1, 3, upload<float>({1, 0, 0, 0, 1, 0}), real, CUSPARSE_ORDER_COL);
  cusparseCreateDnMat(&c, 3, 1, 3, out, real, CUSPARSE_ORDER_COL);
  EXPECT_OK(cusparseCsrSetStridedBatch(a, 1, 4, 6));
  EXPECT_OK(cusparseDnMatSetStridedBatch(b, 2, 3));
  EXPECT_OK(cusparseDnMatSetStridedBatch(c, 2, 3));
  EXPECT_OK(cusparseSpMM(handle, plain, plain, &one, a, b, &zero, c, real,
                         CUSPARSE_SPMM_ALG_DEFAULT, room));
  EXPECT(download(out, 6) == Floats{2, 0, 3, 0, 4, 5});
}

void solveLowerTriangle() {
  cusparseSpMatDescr_t matrix = byRows();
  cusparseFillMode_t lower = CUSPARSE_FILL_MODE_LOWER;
  EXPECT_OK(cusparseSpMatSetAttribute(matrix, CUSPARSE_SPMAT_FILL_MODE, &lower, sizeof lower));
  const Vector b({2, 8, 37}), x({0, 0, 0});
  cusparseSpSVDescr_t plan;
  size_t bytes;
  const auto way = CUSPARSE_SPSV_ALG_DEFAULT;
  EXPECT_OK(cusparseSpSV_createDescr(&plan));
  EXPECT_OK(cusparseSpSV_bufferSize(handle, plain, &one, matrix, b.described, x.described, real,
                                    way, plan, &bytes));
  EXPECT_OK(cusparseSpSV_analysis(handle, plain, &one, matrix, b.described, x.described, real, way,
                                  plan, room));
  EXPECT_OK(
      cusparseSpSV_solve(handle, plain, &one, matrix, b.described, x.described, real, way, plan));
  EXPECT(download(x.values, 3) == Floats{1, 2, 3});
}

int main() {
  room = allocate<char>(1 << 20);
  EXPECT_OK(cusparseCreate(&handle));
  for (const auto matrix : {byRows(), byEntries()}) {
    EXPECT(timesVector(matrix, plain) == Floats{102.5, 40.5, 853.5});
    EXPECT(timesVector(matrix, CUSPARSE_OPERATION_TRANSPOSE) == Floats{302.5, 540.5, 801.5});
  }
  timesMatrix();
  oneMatrixTimesABatch();
  solveLowerTriangle();
  return verdict();
}
