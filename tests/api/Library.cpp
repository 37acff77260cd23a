// The runtime library as a whole: how it is linked, and what it learns from the units it is given.
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

using Library = Workspace;

TEST_F(Library, LinkedStaticallyNeedsNoRpathAndSharesItsState) {
  write("shared.c", R"(
    #include <hip/hip_runtime_api.h>
    int release(void *memory) { return hipFree(memory); })");
  write("main.c", R"(
    #include <cuda_runtime_api.h>
    #include <stdio.h>
    int release(void *memory);
    int main(void) {
      void *memory;
      printf("%d ", cudaMalloc(&memory, 4));
      printf("%d ", release(memory));
      printf("%d ", release(memory));
      printf("%d", cudaGetLastError());
    })");
  EXPECT_EQ(output(R"sh(
    cc -I"$TOOLKIT/include" -shared -fPIC shared.c -o shared.so -L"$TOOLKIT/lib64" -lamdhip64
    cc -I"$TOOLKIT/include" main.c -L"$TOOLKIT/lib64" -lcudadevrt -lcudart_static ./shared.so \
       -Wl,-rpath-link,"$TOOLKIT/lib64" -o main
    crosslane exec ./main; echo
    cc -I"$TOOLKIT/include" main.c shared.c -L"$TOOLKIT/lib64" -lcudart_static -o alone
    env -i ./alone)sh"),
            "0 0 1 1\n0 0 1 1");
}

TEST_F(Library, ForgetsAClosedLibraryAndLoadsItAfresh) {
  write("plugin.cu", R"(
    __managed__ int calls = 10;
    static __global__ void count() { ++calls; }
    extern "C" const void *kernel() { return (const void *)count; }
    extern "C" int call() { count<<<1, 1>>>(); cudaDeviceSynchronize(); return calls; })");
  write("main.c", R"(
    #include <cuda_runtime_api.h>
    #include <dlfcn.h>
    #include <stdio.h>
    int main(void) {
      for (int round = 0; round < 2; ++round) {
        struct cudaFuncAttributes attributes;
        void *plugin = dlopen("./plugin.so", RTLD_NOW);
        int (*call)(void) = (int (*)(void))dlsym(plugin, "call");
        const void *kernel = ((const void *(*)(void))dlsym(plugin, "kernel"))();
        call();
        printf("%d ", call());
        dlclose(plugin);
        printf("%d ", cudaFuncGetAttributes(&attributes, kernel));
      }
    })");
  EXPECT_EQ(output("crosslane build plugin.cu -o plugin.so; crosslane run main.c"),
            "12 400 12 400 ");
}

TEST_F(Library, GivesEachThreadItsOwnDefaultStreamOnRequest) {
  write("main.cu", R"(
    __global__ void waitAt(volatile int *gate) { while (*gate == 0) {} }
    int main() {
      int *gate;
      unsigned long long null, perThread;
      cudaStreamGetId(0, &null);
      cudaStreamGetId(cudaStreamPerThread, &perThread);
      cudaStream_t other;
      cudaStreamCreate(&other);
      cudaMallocHost(&gate, sizeof *gate);
      *gate = 0;
      waitAt<<<1, 1>>>(gate);
      // Behind a launch in the legacy stream, this would never run.
      cudaMemsetAsync(gate, 1, sizeof *gate, other);
      printf("%d %d", null == perThread, cudaStreamSynchronize(0));
    })");
  EXPECT_EQ(output("nvcc --default-stream per-thread main.cu -o main; ./main"), "1 0");
}

TEST_F(Library, DescribesTheDeviceThatTheProgramWasBuiltFor) {
  write("kernel.cu", "__global__ void kernel() {}");
  write("main.c", R"(
    #include <cuda_runtime_api.h>
    #include <hip/hip_runtime_api.h>
    #include <stdio.h>
    int main(void) {
      cudaDeviceProp cuda;
      hipDeviceProp_t hip;
      cudaGetDeviceProperties(&cuda, 0);
      hipGetDeviceProperties(&hip, 0);
      printf("%d.%d %d %s", cuda.major, cuda.minor, hip.warpSize, hip.gcnArchName);
    })");
  EXPECT_EQ(output("nvcc -arch=sm_61 main.c kernel.cu -o main; ./main"), "6.1 32 gfx1100");
  EXPECT_THAT(output("hipcc --warp-size 64 -c kernel.cu; nvcc main.c kernel.o -o main; ./main"),
              HasSubstr(" 64 gfx90a"));
}

TEST_F(Library, RefusesAKernelThatAnotherCompilerBuilt) {
  write("main.c", R"(
    #include <cuda_runtime_api.h>
    #include <stdio.h>
    void *__cudaRegisterFatBinary(const void *wrapper);
    void __cudaRegisterFunction(void *unit, const void *stub, const char *name);
    static const char image[64] = "\x50\xed\x55\xba", stub;
    static const struct { int magic, version; const void *image; } wrapper = {0x466243b1, 1, image};
    int main(void) {
      struct cudaDeviceProp prop;
      dim3 one = {1, 1, 1};
      __cudaRegisterFunction(__cudaRegisterFatBinary(&wrapper), &stub, "kernel");
      printf("%d ", cudaLaunchKernel(&stub, one, one, 0, 0, 0));
      printf("%d", cudaGetDeviceProperties(&prop, 0));
    })");
  const Outcome outcome = shell("crosslane run main.c");
  EXPECT_EQ(outcome.out, "200 0");
  EXPECT_THAT(outcome.err, HasSubstr("another compiler"));
}

} // namespace
} // namespace crosslane::cli
