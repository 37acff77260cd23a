// HIP's names reach the same libraries.
#include "../expect.h"

#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp8.h>
#include <hip/hiprtc.h>
#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>
#include <hiprand/hiprand.h>
#include <hipsparse/hipsparse.h>
#include <vector>

__global__ void narrow(float *values) {
  const unsigned me = cooperative_groups::this_thread_block().thread_rank();
  values[me] = float(__hip_fp8_e4m3(values[me])) + __high2float(half2(2));
}

void compiledAtRunTime(float *values) {
  hiprtcProgram program;
  hiprtcCreateProgram(&program, R"(extern "C" __global__ void set(float *v) { *v = 17.5f; })",
                      "set.hip", 0, nullptr, nullptr);
  EXPECT_EQ(hiprtcCompileProgram(program, 0, nullptr), HIPRTC_SUCCESS);
  size_t bytes = 0;
  hiprtcGetCodeSize(program, &bytes);
  std::vector<char> code(bytes);
  hiprtcGetCode(program, code.data());
  hipModule_t module;
  hipFunction_t set;
  EXPECT_EQ(hipModuleLoadData(&module, code.data()), hipSuccess);
  EXPECT_EQ(hipModuleGetFunction(&set, module, "set"), hipSuccess);
  void *arguments[] = {&values};
  EXPECT_EQ(hipModuleLaunchKernel(set, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr),
            hipSuccess);
}

int main() {
  float *values;
  hipMallocManaged(&values, 4 * sizeof(float));
  hiprandGenerator_t generator;
  hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_DEFAULT);
  EXPECT_EQ(hiprandGenerateUniform(generator, values, 4), HIPRAND_STATUS_SUCCESS);
  compiledAtRunTime(values);
  narrow<<<1, 1>>>(values);
  hipDeviceSynchronize();
  EXPECT_EQ(values[0], 20);
  const double rest = double(values[1]) + values[2] + values[3];
  EXPECT(rest > 0 && rest <= 3);

  hipblasHandle_t blas;
  float sum = 0;
  hipblasCreate(&blas);
  EXPECT_EQ(hipblasSasum(blas, 4, values, 1, &sum), HIPBLAS_STATUS_SUCCESS);
  EXPECT(std::abs(sum - 20 - rest) < 1e-5);

  hipfftHandle plan;
  auto *pairs = reinterpret_cast<hipfftComplex *>(values);
  const float first = values[0] + values[2];
  hipfftPlan1d(&plan, 2, HIPFFT_C2C, 1);
  EXPECT_EQ(hipfftExecC2C(plan, pairs, pairs, HIPFFT_FORWARD), HIPFFT_SUCCESS);
  hipDeviceSynchronize();
  EXPECT_EQ(values[0], first);

  hipsparseHandle_t sparse;
  EXPECT_EQ(hipsparseCreate(&sparse), HIPSPARSE_STATUS_SUCCESS);
  return verdict();
}
