// Source compiled at run time is launched through the driver API, on the runtime's memory too.
#include "api.h"

#include <cuda.h>
#include <nvrtc.h>

constexpr char source[] = R"(
  #include "step.h"
  static __constant__ int base = 100;
  template <typename T> __global__ void scale(T *values, T by) { values[threadIdx.x] *= by; }
  extern "C" __global__ void fill(int *values) { values[threadIdx.x] = base + STEP * threadIdx.x; })";

__global__ void negate(int *values) { values[threadIdx.x] *= -1; }

int main() {
  const char *header = "#define STEP (UNIT + 1)", *name = "step.h", *option = "-DUNIT=2";
  nvrtcProgram program;
  EXPECT_OK(nvrtcCreateProgram(&program, source, "kernels.cu", 1, &header, &name));
  EXPECT_OK(nvrtcAddNameExpression(program, "scale<int>"));
  EXPECT_OK(nvrtcCompileProgram(program, 1, &option));
  size_t bytes = 0;
  EXPECT_OK(nvrtcGetPTXSize(program, &bytes));
  std::string ptx(bytes, 0);
  EXPECT_OK(nvrtcGetPTX(program, ptx.data()));
  const char *lowered = "";
  EXPECT_OK(nvrtcGetLoweredName(program, "scale<int>", &lowered));

  CUcontext context;
  CUmodule module;
  CUfunction fill, scale;
  EXPECT_OK(cuInit(0));
  EXPECT_OK(cuDevicePrimaryCtxRetain(&context, 0));
  EXPECT_OK(cuCtxSetCurrent(context));
  EXPECT_OK(cuModuleLoadData(&module, ptx.c_str()));
  EXPECT_OK(cuModuleGetFunction(&fill, module, "fill"));
  EXPECT_OK(cuModuleGetFunction(&scale, module, lowered));
  CUfunction absent;
  EXPECT_EQ(cuModuleGetFunction(&absent, module, "absent"), CUDA_ERROR_NOT_FOUND);
  CUdeviceptr base;
  EXPECT_OK(cuModuleGetGlobal(&base, &bytes, module, "base"));
  EXPECT_OK(cuMemsetD32(base, 7, 1));

  struct {
    int *values = allocate<int>(3);
    int by = -2;
  } packed;
  void *arguments[] = {&packed.values};
  EXPECT_OK(cuLaunchKernel(fill, 1, 1, 1, 3, 1, 1, 0, nullptr, arguments, nullptr));
  bytes = 12;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &bytes,
                   CU_LAUNCH_PARAM_END};
  EXPECT_OK(cuLaunchKernel(scale, 1, 1, 1, 3, 1, 1, 0, nullptr, nullptr, extra));
  negate<<<1, 3>>>(packed.values);
  EXPECT(download(packed.values, 3) == std::vector<int>{14, 20, 26});
  EXPECT_OK(cuFuncSetBlockShape(fill, 2, 1, 1));
  EXPECT_OK(cuParamSetv(fill, 0, &packed.values, 8));
  EXPECT_OK(cuParamSetSize(fill, 8));
  EXPECT_OK(cuLaunchGrid(fill, 1, 1));
  EXPECT(download(packed.values, 3) == std::vector<int>{7, 10, 26});
  EXPECT_OK(cuModuleUnload(module));

  EXPECT_OK(nvrtcCreateProgram(&program, "\n__global__ void k() { lost(); }", "bad.cu", 0, 0, 0));
  EXPECT_EQ(nvrtcCompileProgram(program, 0, nullptr), NVRTC_ERROR_COMPILATION);
  EXPECT_OK(nvrtcGetProgramLogSize(program, &bytes));
  std::string log(bytes, 0);
  EXPECT_OK(nvrtcGetProgramLog(program, log.data()));
  EXPECT(log.find("bad.cu") != std::string::npos && log.find("lost") != std::string::npos);
  return verdict();
}
