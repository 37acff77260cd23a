// cuBLAS and cuBLASLt. The values are small integers, so that every type gives exact results.
#include "../api/api.h"

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>

cublasHandle_t handle;

template <typename T> std::vector<T> pattern(int count, int seed) {
  std::vector<T> values;
  for (int at = 0; at < count; ++at)
    values.push_back(T(float((at * 7 + seed) % 5 - 2)));
  return values;
}

constexpr int m = 19, n = 35, k = 21, pitch = 40, size = pitch * pitch;

/// An element of op(A) B, where both are patterns.
float product(int row, int column, bool turnsA, int offset = 0) {
  static const auto a = pattern<float>(2 * size + 1, 1), b = pattern<float>(size, 2);
  float sum = 0;
  for (int at = 0; at < k; ++at)
    sum += a[offset + (turnsA ? row * pitch + at : at * pitch + row)] * b[column * pitch + at];
  return sum;
}

template <typename T> void products(cudaDataType type) {
  const T *a = upload(pattern<T>(2 * size + 1, 1)), *b = upload(pattern<T>(size, 2));
  for (const bool turns : {false, true}) {
    const auto before = pattern<T>(2 * size, 3);
    T *c = upload(before);
    const float alpha = 2, beta = -1;
    EXPECT_OK(cublasGemmStridedBatchedEx(handle, turns ? CUBLAS_OP_T : CUBLAS_OP_N, CUBLAS_OP_N, m,
                                         n, k, &alpha, a, type, pitch, size + 1, b, type, pitch, 0,
                                         &beta, c, type, pitch, size, 2, CUBLAS_COMPUTE_32F,
                                         CUBLAS_GEMM_DEFAULT));
    const auto after = download(c, 2 * size);
    for (int at = 0; at < 2 * size; ++at) {
      const int row = at % pitch, column = at % size / pitch;
      EXPECT_EQ(float(after[at]),
                row < m && column < n
                    ? 2 * product(row, column, turns, at / size * (size + 1)) - float(before[at])
                    : float(before[at]));
    }
  }
}

void vectors() {
  double *x = upload<double>({3, 0, -4, 0, 12}), *y = upload<double>({1, 1, 1});
  double result = 0, two = 2;
  int index = 0;
  EXPECT_OK(cublasDnrm2(handle, 3, x, 2, &result));
  EXPECT(std::abs(result - 13) < 1e-12);
  EXPECT_OK(cublasIdamax(handle, 2, x, 2, &index));
  EXPECT_EQ(index, 2);
  EXPECT_OK(cublasDaxpy(handle, 3, &two, x, -2, y, 1));
  EXPECT(download(y, 3) == std::vector<double>{25, -7, 7});
  double *onDevice = allocate<double>(1);
  EXPECT_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  EXPECT_OK(cublasDdot(handle, 3, x, 2, y, 1, onDevice));
  EXPECT_OK(cublasDscal(handle, 1, onDevice, y, 1));
  EXPECT_EQ(download(y), 25 * 187.0);
  EXPECT_OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));

  const cuComplex *z = upload<cuComplex>({{1, 2}, {3, -1}});
  cuComplex square;
  EXPECT_OK(cublasCdotc(handle, 2, z, 1, z, 1, &square));
  EXPECT(square.x == 15 && square.y == 0);
}

void matrices() {
  const float one = 1, zero = 0;
  const float *lower = upload<float>({2, 1, 99, 4});
  // With beta 0, what was there does not count.
  float *y = upload<float>({NAN, NAN});
  EXPECT_OK(cublasSgemv(handle, CUBLAS_OP_T, 2, 2, &one, lower, 2, upload<float>({1, 2}), 1, &zero,
                        y, 1));
  EXPECT(download(y, 2) == std::vector<float>{4, 107});
  EXPECT_OK(cublasStrsm(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N,
                        CUBLAS_DIAG_NON_UNIT, 2, 1, &one, lower, 2, y, 2));
  EXPECT(download(y, 2) == std::vector<float>{2, 26.25F});
  EXPECT_EQ(
      cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 2, &one, lower, 1, y, 2, &zero, y, 2),
      CUBLAS_STATUS_INVALID_VALUE);
}

void epilogue() {
  cublasLtHandle_t lt;
  cublasLtMatmulDesc_t how;
  cublasLtMatrixLayout_t a, b, d;
  EXPECT_OK(cublasLtCreate(&lt));
  EXPECT_OK(cublasLtMatmulDescCreate(&how, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  cublasLtMatrixLayoutCreate(&a, CUDA_R_32F, m, k, pitch);
  cublasLtMatrixLayoutCreate(&b, CUDA_R_32F, k, n, pitch);
  cublasLtMatrixLayoutCreate(&d, CUDA_R_32F, m, n, m);
  const cublasLtEpilogue_t kind = CUBLASLT_EPILOGUE_RELU_BIAS;
  const auto biases = pattern<float>(m, 4);
  const float *bias = upload(biases), one = 1, zero = 0;
  cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_EPILOGUE, &kind, sizeof kind);
  cublasLtMatmulDescSetAttribute(how, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias);
  float *out = allocate<float>(m * n);
  EXPECT_OK(cublasLtMatmul(lt, how, &one, upload(pattern<float>(size, 1)), a,
                           upload(pattern<float>(size, 2)), b, &zero, out, d, out, d, nullptr,
                           nullptr, 0, nullptr));
  const auto got = download(out, m * n);
  for (int at = 0; at < m * n; ++at)
    EXPECT_EQ(got[at], std::max(product(at % m, at / m, false) + biases[at % m], 0.0F));
}

int main() {
  EXPECT_OK(cublasCreate(&handle));
  products<float>(CUDA_R_32F);
  products<half>(CUDA_R_16F);
  products<__nv_bfloat16>(CUDA_R_16BF);
  vectors();
  matrices();
  epilogue();
  EXPECT_OK(cublasDestroy(handle));
  return verdict();
}
