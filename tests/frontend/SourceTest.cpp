#include "frontend/Sources.h"

#include <future>

namespace crosslane {
namespace {

using testing::EndsWith;
using testing::StartsWith;

TEST_F(Sources, AsEditorsSaveThemGiveTheSameKernels) {
  write("mes données/größe.h", "\xEF\xBB\xBF#define SIZE \\\r\n  5 // caf\xE9\r\n");
  const SourceBuild build =
      compile("mes données/naïve $x.cu", "\xEF\xBB\xBF#include \"größe.h\"\r\n"
                                         "// 核\r\n"
                                         "__global__ void k(int *p) {\r\n"
                                         "#pragma unroll\r\n"
                                         "  __shared__ int s[SIZE]; *p = s[0];\r\n"
                                         "}\r\n"
                                         "int main() { k<< <1, 1>> >(nullptr); }");
  ASSERT_EQ(build.diagnostics, "");
  EXPECT_THAT(build.output, StartsWith("\177ELF"));
  const KernelSignature kernel =
      readContainer(findContainers(build.output).at(0)).signature.kernels.at(0);
  EXPECT_EQ(kernel.file, folder / "mes données/naïve $x.cu");
  EXPECT_EQ(kernel.line, 3U);
  EXPECT_EQ(kernel.staticSharedBytes, 20U);
  EXPECT_THAT(build.dependencies, Contains(kernel.file));
}

TEST_F(Sources, AreRepairedInHeadersAndOnlyInMemory) {
  constexpr std::string_view header = R"(#pragma once
    #include "size.h"
    __global__ void k(int *p) { __shared__ Size size; *p = size.x; }
    inline void launch() { k<< <1, 1>> >(nullptr); })";
  const std::string path = write("include/launch.h", header);
  write("include/size.h", "struct Size { int x = 1; };");
  const SourceBuild build = compile("a.cu", R"(
    #include "include/launch.h"
    #include <launch.h>
    int main() { launch(); })",
                                    {.flags = {"-I", folder / "include"}, .hostFlags = {"-g"}});
  EXPECT_EQ(build.diagnostics, "");
  EXPECT_THAT(build.dependencies, Contains(path));
  EXPECT_EQ(std::filesystem::file_size(path), header.size());
}

TEST_F(Sources, ReportWhatEitherPassReadOrMissed) {
  const std::string device = write("second/device.h", "");
  const std::string host = write("second/host.h", "");
  write("first/unrelated.h", "");
  const SourceBuild build = compile("a.cu", R"(
    #ifdef __CUDA_ARCH__
    #include <device.h>
    #else
    #include <host.h>
    #endif)",
                                    {.flags = {"-I", folder / "first", "-I", folder / "second"}});
  EXPECT_THAT(build.dependencies, testing::IsSupersetOf({device, host}));
  EXPECT_THAT(build.dependencies, Contains(EndsWith("/cuda_runtime.h")).Times(1));
  EXPECT_THAT(build.absentPaths, Contains(folder / "first/device.h"));
}

TEST_F(Sources, CompileAtOnceWithoutSharingState) {
  const std::string path = write("a.cpp", "int value() { return VALUE; }");
  const auto objectFor = [&](int value) {
    return loadCompiler()
        .compileSource({.path = path,
                        .language = Language::Cxx,
                        .flags = {"-DVALUE=" + std::to_string(value)},
                        .hostFlags = {"-O2"}})
        .output;
  };
  std::vector<std::future<std::string>> objects(8);
  for (size_t index = 0; index < objects.size(); ++index)
    objects[index] = std::async(std::launch::async, objectFor, index % 2);
  const std::string alone[] = {objectFor(0), objectFor(1)};
  EXPECT_NE(alone[0], alone[1]);
  for (size_t index = 0; index < objects.size(); ++index)
    EXPECT_EQ(objects[index].get(), alone[index % 2]);
}

TEST_F(Sources, MayUseOpenMpInHostCode) {
  const SourceBuild build = compile("a.cu", R"(
    #ifdef _OPENMP
    #include <omp.h>
    #endif
    void fill(int *p) {
    #pragma omp parallel for
      for (int i = 0; i < 100; ++i) p[i] = omp_get_thread_num();
    })",
                                    {.flags = {"-Wall"}, .hostFlags = {"-fopenmp"}});
  EXPECT_EQ(build.diagnostics, "");
  EXPECT_THAT(build.output, HasSubstr("__kmpc_fork_call"));
}

TEST_F(Sources, ThatAreRelocatableShowTheirDeviceSymbolsToTheLinker) {
  const std::string object = compile("a.cu", R"(
    __device__ int imported(float);
    __device__ int exported() { return imported(1); })",
                                     {.relocatable = true})
                                 .output;
  EXPECT_THAT(object, HasSubstr("device code for imported(float)"));
  EXPECT_THAT(object, HasSubstr("device code for exported()"));
  EXPECT_EQ(findContainers(object).size(), 1U);
}

TEST_F(Sources, InCFindTheToolkitAndHaveNoKernels) {
  constexpr const char *source =
      "#include <cuda_runtime.h>\nint class(void) { return cudaFree(0); }";
  EXPECT_THAT(compile("a.c", source).output, HasSubstr("cudaFree"));
  EXPECT_THAT(errorsOf("a.c", source), HasSubstr("only CUDA and HIP"));
}

TEST_F(Sources, DoNotFuseHostArithmetic) {
  constexpr const char *source = "float f(float x) { return x * x - 1; }";
  const auto objectWith = [&](const char *flag) {
    return compile("a.c", source, {.hostFlags = {"-O2", "-march=haswell", flag}}).output;
  };
  EXPECT_EQ(objectWith("-w"), objectWith("-ffp-contract=off"));
  EXPECT_NE(objectWith("-w"), objectWith("-ffp-contract=on"));
}

class Macros : public Sources {
protected:
  /// What the device pass makes of each vendor's macros, when hipcc is given the file.
  std::string seenByHipcc(const std::string &includes) {
    const SourceJob job{.path = write("a.cu", includes + R"(
          #define TEXT(x) #x
          #define SHOW(...) TEXT((__VA_ARGS__))
          #pragma message SHOW(__HIPCC__ __HIP_DEVICE_COMPILE__ __AMDGCN_WAVEFRONT_SIZE__ __CUDACC__ __CUDA_ARCH__ __NVCC__))"),
                        .language = Language::Hip,
                        .output = SourceOutput::Container,
                        .warpSize = 64};
    return loadCompiler().compileSource(job).diagnostics;
  }
};

TEST_F(Macros, OfHipAloneGoToASourceThatIncludesHip) {
  write("common.h", "#include <hip/hip_runtime.h>");
  EXPECT_THAT(seenByHipcc("#include \"common.h\""),
              HasSubstr("(1 1 64 __CUDACC__ __CUDA_ARCH__ __NVCC__)"));
}

TEST_F(Macros, OfBothGoToCudaThatHipccIsGiven) {
  EXPECT_THAT(seenByHipcc("#include <cuda_runtime.h>"), HasSubstr("(1 1 64 1 800 __NVCC__)"));
}

TEST_F(Macros, OfCudaFollowTheJob) {
  EXPECT_EQ(readContainer(containerOf("a.cu", R"(
    static_assert(__CUDA_ARCH__ == 130 && __NVCC__ && __CROSSLANE_FAST_MATH__);
    static_assert(__CUDACC_VER_MAJOR__ == 12 && __CROSSLANE_WARP_SIZE__ == 32);)",
                                      {.cudaArch = 130, .fastMath = true}))
                .signature.cudaArch,
            130U);
}

TEST_F(Macros, ArePreprocessedAsTheHostSeesThem) {
  EXPECT_THAT(compile("a.cu", "seen: __CUDACC__ __CUDA_ARCH__ __HIPCC__",
                      {.output = SourceOutput::Preprocessed})
                  .output,
              HasSubstr("seen: 1 __CUDA_ARCH__ __HIPCC__"));
}

} // namespace
} // namespace crosslane
