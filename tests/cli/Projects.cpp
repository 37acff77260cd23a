// Projects that bring their own build files.
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

class Projects : public Workspace {
protected:
  std::string buildWithCmakeAndRun(const std::string &lists) const {
    write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\n" + lists);
    return output("crosslane exec cmake -G Ninja -B built >log; ninja -C built >log; built/app");
  }
};

constexpr const char *caller = R"(#include <cstdio>
  __device__ int twice(int n);
  __global__ void report() { printf("%d", twice(21)); }
  int main() { report<<<1, 1>>>(); return SYNCHRONIZE(); })";

TEST_F(Projects, CmakeBuildsCudaWithASeparableLibrary) {
  write("twice.cu", "__device__ int twice(int n) { return 2 * n; }");
  write("main.cu", caller);
  EXPECT_EQ(buildWithCmakeAndRun(R"(project(app CXX CUDA)
    find_package(CUDAToolkit REQUIRED)
    set(CMAKE_CUDA_ARCHITECTURES 75 80 90)
    set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
    add_compile_definitions(SYNCHRONIZE=cudaDeviceSynchronize)
    add_library(twice STATIC twice.cu)
    add_executable(app main.cu)
    target_link_libraries(app twice CUDA::cublas CUDA::cuda_driver CUDA::nvrtc))"),
            "42");
}

TEST_F(Projects, CmakeBuildsHip) {
  write("main.hip", std::string("#include <hip/hip_runtime.h>\n#include <hipblas/hipblas.h>\n") +
                        caller + "__device__ int twice(int n) { return 2 * n; }");
  EXPECT_EQ(buildWithCmakeAndRun(R"(project(app CXX HIP)
    find_package(hip REQUIRED)
    find_package(hipblas REQUIRED)
    add_compile_definitions(SYNCHRONIZE=hipDeviceSynchronize)
    add_executable(app main.hip)
    target_link_libraries(app roc::hipblas))"),
            "42");
}

TEST_F(Projects, AMakefileOfTheFirstSdksFindsItsRules) {
  write("apps/app/main.cu", "#include <cutil.h>\nint main() { CUT_DEVICE_INIT(); puts(\"ran\"); }");
  write("apps/app/Makefile",
        "EXECUTABLE := app\nCUFILES := main.cu\ninclude ../../common/common.mk");
  EXPECT_EQ(
      output(R"(ln -s "$TOOLKIT/samples/common" .; make -s -C apps/app; bin/linux/release/app)"),
      "ran\n");
}

TEST_F(Projects, TheHostsLinkerFindsTheLibrariesUnasked) {
  write("a.c", programPrinting("cudaGetLastError()", "#include <cuda_runtime_api.h>"));
  EXPECT_EQ(output("nvcc -c a.c; crosslane exec cc a.o -L/nowhere -lcublas -lcudart; ./a.out"),
            "0");
}

TEST_F(Projects, AKernelLaunchesOneOfAnotherFile) {
  write("child.cu", R"(__global__ void child(int n) { printf("%d", n); })");
  write("main.cu", R"(__global__ void child(int n);
    __global__ void parent() { child<<<1, 2>>>(3); }
    int main() { parent<<<1, 1>>>(); return cudaDeviceSynchronize(); })");
  EXPECT_EQ(output("nvcc -rdc=true main.cu child.cu -run"), "33");
}

TEST_F(Projects, NvmlDescribesTheDeviceAndReadsNoSensor) {
  write("a.c", R"(#include <nvml.h>
    int main(void) {
      nvmlDevice_t device;
      char name[NVML_DEVICE_NAME_V2_BUFFER_SIZE];
      unsigned figure;
      if (nvmlInit() || nvmlDeviceGetHandleByPciBusId("0000:00:00.0", &device) ||
          nvmlDeviceGetName(device, name, sizeof name) ||
          nvmlDeviceGetClockInfo(device, NVML_CLOCK_SM, &figure))
        return 1;
      printf("%.9s %u %d ", name, figure, nvmlDeviceGetPowerUsage(device, &figure));
      printf("%d", nvmlDeviceGetHandleByIndex(1, &device));
    })");
  EXPECT_EQ(output("nvcc a.c -lnvidia-ml -run"), "Crosslane 1000 3 2");
}

TEST_F(Projects, ATemplateThatIsNeverUsedMayBeWrong) {
  write("a.cu", R"(#include <vector>
    template <class T> void clear(const int *p) { *p = 0; }
    __device__ constexpr double neverConstant() { return log(10.0); }
    template <class T> __global__ void show(T n) { printf("%d", n); }
    int main() { USE; show<<<1, 1>>>(std::vector<int>{7}[0]); return cudaDeviceSynchronize(); })");
  EXPECT_EQ(output("nvcc -DUSE= a.cu -run"), "7");
  EXPECT_THAT(complaint("nvcc '-DUSE=clear<int>(0)' a.cu"), HasSubstr("a.cu:2:"));
}

TEST_F(Projects, OldProgramsNameTheirSymbolsAndLeaveTexturesBound) {
  write("a.cu", R"(texture<int> values;
    __constant__ int step;
    __global__ void show() { printf("%d", tex1Dfetch(values, 0) + step); }
    int main() {
      int *data, seven = 7;
      cudaMalloc(&data, 4);
      cudaMemcpy(data, &seven, 4, cudaMemcpyHostToDevice);
      cudaBindTexture(0, values, data, 4);
      cudaMemcpyToSymbol("step", &seven, 4);
      show<<<1, 1>>>();
      return cudaFree(data);
    })");
  EXPECT_EQ(output("crosslane check a.cu"), "14");
}

// PyCUDA keys its cache on this text, which must not name its temporary file.
TEST_F(Projects, PreprocessedTextCanLeaveOutItsLineMarks) {
  write("k.cu", "__global__ void mine() {}");
  EXPECT_THAT(output("nvcc --preprocess k.cu --compiler-options -P"),
              testing::AllOf(HasSubstr("void mine()"), Not(HasSubstr("k.cu"))));
}

TEST_F(Projects, EveryKindOfModuleFileLoads) {
  write("k.cu", R"(extern "C" __global__ void k() { printf("k"); })");
  write("load.c", R"(#include <cuda.h>
    int main(int argc, char **argv) {
      CUcontext context; CUmodule module; CUfunction k;
      return cuInit(0) || cuCtxCreate(&context, 0, 0) || cuModuleLoad(&module, argv[1]) ||
             cuModuleGetFunction(&k, module, "k") || cuLaunchKernel(k, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0) ||
             cuCtxSynchronize();
    })");
  EXPECT_EQ(output("nvcc load.c -lcuda; nvcc -cuda k.cu; test -s k.cu.cpp.ii\n"
                   "for kind in ptx cubin fatbin; do nvcc -$kind k.cu; ./a.out k.$kind; done"),
            "kkk");
  write("foreign.ptx", ".version 8.0\n.target sm_80\n");
  EXPECT_THAT(complaint("./a.out foreign.ptx"), HasSubstr("PTX"));
}

TEST_F(Projects, FourRanksExchangeHalosFromDeviceMemory) {
  if (shell("command -v mpirun mpicxx").status != 0)
    GTEST_SKIP() << "Open MPI is not installed";
  EXPECT_THAT(output("OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun "
                     "--oversubscribe -n 4 crosslane run \"$CHECKOUT/examples/halo.cu\""),
              HasSubstr("4 ranks: 0 cells differ"));
}

} // namespace
} // namespace crosslane::cli
