// The host headers, as compilers other than ours and unlucky programs meet them.
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using Headers = Workspace;

TEST_F(Headers, SuitAHostCompilerInCAndEveryCxxStandard) {
  write("host.c", R"(
    #include <cuda.h>
    #include <cuda_runtime.h>
    #include <hip/hip_runtime_api.h>
    int main(void) {
      struct cudaDeviceProp cuda;
      hipDeviceProp_t hip;
      enum cudaMemcpyKind kind = cudaMemcpyDefault;
      cudaExtent extent = make_cudaExtent(1, 2, cudaStreamNonBlocking | hipEventDisableTiming);
      return (int)cudaGetDeviceProperties(&cuda, kind) + (int)hipGetDeviceProperties(&hip, (int)extent.depth);
    })");
  output(R"sh(
    for language in 'c -std=c99' 'c++ -std=c++11' 'c++ -std=c++14' 'c++ -std=c++17' 'c++ -std=c++20'; do
      c++ -x $language -I"$TOOLKIT/include" -Wall -Wextra -pedantic -Werror -fsyntax-only host.c
    done)sh");
}

TEST_F(Headers, NameEachMissingFeatureWhenCompiling) {
  write("missing.cu", R"(
    #include <cuda.h>
    #include <nccl.h>
    int main() {
      cudaLaunchCooperativeKernelMultiDevice(nullptr, 1);
      cudaIpcMemHandle_t handle;
      cuMemCreate(nullptr, 0, nullptr, 0);
    })");
  const std::string errors = complaint("nvcc -c missing.cu");
  for (const char *feature : {"NCCL", "cooperative launches", "sharing between", "virtual memory"})
    EXPECT_THAT(errors, HasSubstr(std::string("Crosslane does not support ") + feature));
}

TEST_F(Headers, OfTheLibrariesCompileInEveryStandard) {
  write("all.cu", R"(
    #include <cooperative_groups/memcpy_async.h>
    #include <cooperative_groups/reduce.h>
    #include <cublasLt.h>
    #include <cublas_v2.h>
    #include <cuda.h>
    #include <cuda_fp8.h>
    #include <cufft.h>
    #include <curand.h>
    #include <curand_kernel.h>
    #include <cusparse.h>
    #include <cutil.h>
    #include <helper_cuda.h>
    #include <helper_timer.h>
    #include <mma.h>
    #include <nvrtc.h>
    #include <nvtx3/nvToolsExt.h>
    template <class T> __device__ auto twice(T x) -> decltype(std::declval<T>() + 1) { return x + x; }
    __global__ void k(int *p) { *p = twice(*p); }
    void launch() { k<<<1, 1, 0, cudaStreamDefault>>>(nullptr); })");
  output(
      R"(for year in 11 20; do nvcc -std=c++$year -I"$TOOLKIT/samples/common/inc" -c all.cu; done)");
}

TEST_F(Headers, StayOutOfPlainCxxUnderHipcc) {
  write("plain.cpp", "struct float4 { double own; };");
  output("hipcc -c plain.cpp");
}

TEST_F(Headers, LeaveAHipProgramFreeToMapCudasNames) {
  write("mapped.cpp", R"(
    #include <hip/hip_runtime.h>
    #ifdef CUDART_VERSION
    #error "the program would take its CUDA path"
    #endif
    #define cudaError_t hipError_t
    #define cudaStreamNonBlocking hipStreamNonBlocking
    #define cudaStreamCreateWithFlags hipStreamCreateWithFlags
    typedef hipStream_t cudaStream_t;
    class texture {};
    cudaError_t create(cudaStream_t *stream) {
      return cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking);
    })");
  output("hipcc -std=c++11 -Werror -c mapped.cpp");
}

} // namespace
} // namespace crosslane::cli
