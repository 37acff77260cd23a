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
    #include <cooperative_groups.h>
    __global__ void sample(cudaTextureObject_t image, float *out) { *out = tex2D<float>(image, 0, 0); }
    int main() {
      cudaCreateSurfaceObject(nullptr, nullptr);
      cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);
      cudaLaunchCooperativeKernelMultiDevice(nullptr, 1);
      cudaIpcMemHandle_t handle;
      cuInit(0);
    })");
  const std::string errors = complaint("nvcc -c missing.cu");
  for (const char *feature : {"cooperative groups", "textures", "surfaces", "graphs",
                              "cooperative launches", "sharing between", "the CUDA driver API"})
    EXPECT_THAT(errors, HasSubstr(std::string("Crosslane does not support ") + feature));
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
