#include "cli/building/Architectures.h"
#include "cli/building/BuildRequest.h"
#include "cli/system/Failure.h"
#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

class Detection : public Workspace {
protected:
  SourceJob jobFor(const Path &name, std::string_view text, BuildRequest request = {}) {
    write(name, text);
    request.inputs = {{folder() / name}};
    return planBuild(request).jobs.at(0);
  }
};

TEST_F(Detection, SuffixAndTextDecideTheLanguage) {
  using enum Language;
  const std::tuple<const char *, const char *, Language> cases[] = {
      {"a.cu", "", Cuda},
      {"a.hip", "", Hip},
      {"a.c", "#include <hip/hip_runtime_api.h>", C},
      {"a.cpp", "int main() {}", Cxx},
      {"a.cpp", "#include <cuda_runtime.h>\nint n = cudaFree(0);", Cxx},
      {"a.cpp", "__global__ void k() {}", Cuda},
      {"a.cc", "void f() { k<<<1, 1>>>(); }", Cuda},
      {"a.cpp", "  #  include <hip/hip_runtime.h>", Hip},
      {"a.cpp", "\xef\xbb\xbf#include \"hip/hip_runtime.h\"\r\n", Hip},
      {"a.cu", "#include <hip/hip_runtime.h>\nint cudaStatus;", Hip},
      {"a.cu", "#ifdef AMD\n#include <hip/hip_runtime.h>\n#endif\nint n = cudaFree(0);", Cuda},
      {"a.cpp", "// __global__\n/*\n#include <hip/hip_runtime.h>\n*/ auto s = \"<<<\";", Cxx},
      {"a.cpp", "auto s = R\"x(\")\"\n__global__ )x\";", Cxx},
      {"a.cpp", "int n = 1'000; __device__ int m;", Cuda},
      {"a.cpp", "friend S &operator<<<T>(S &, T);", Cxx},
      {"a.cpp", "#ifndef __device__\n#define __device__\n#endif", Cxx},
      {"a.cpp", "/* never closed \" R\"", Cxx},
      {"a.cpp", "R\"", Cxx},
  };
  for (const auto &[name, text, language] : cases)
    EXPECT_EQ(jobFor(name, text).language, language) << name << ": " << text;
}

TEST_F(Detection, LocalHeadersCountEvenWhenTheyIncludeEachOther) {
  write("near.h", "#include <far.h>\n#include \"near.h\"");
  write("include/far.h", "#ifndef FAR\n#define FAR\n#include <hip/hip_runtime.h>\n#endif");
  const char *source = "#include \"near.h\"\nint cudaStatus;";
  EXPECT_EQ(jobFor("a.cpp", source).language, Language::Cxx);
  EXPECT_EQ(jobFor("a.cpp", source, {.common = {.flags = {"-I", folder() / "include"}}}).language,
            Language::Hip);
}

TEST_F(Detection, EachDriverKeepsItsVendorsHabits) {
  const char *kernel = "__global__ void k() {}";
  EXPECT_EQ(jobFor("a.cpp", kernel, {Personality::Nvcc}).language, Language::Cxx);
  EXPECT_EQ(jobFor("a.cpp", "hipError_t status;", {Personality::Hipcc}).language, Language::Hip);
  EXPECT_EQ(jobFor("a.cu", kernel, {Personality::Hipcc}).language, Language::Hip);
}

TEST_F(Detection, OnlyOurOwnCommandTurnsOpenMpOnUnasked) {
  using testing::Contains;
  EXPECT_THAT(jobFor("a.c", "# include <omp.h>").hostFlags, Contains("-fopenmp"));
  EXPECT_THAT(jobFor("a.c", "#pragma omp parallel").hostFlags, Contains("-fopenmp"));
  EXPECT_THAT(jobFor("a.c", "#pragma once").hostFlags, Not(Contains("-fopenmp")));
  EXPECT_THAT(jobFor("a.cu", "#pragma omp parallel", {Personality::Nvcc}).hostFlags,
              Not(Contains("-fopenmp")));
}

TEST_F(Detection, AStandardAppliesToItsOwnLanguage) {
  using testing::ElementsAre;
  EXPECT_THAT(jobFor("a.c", "", {.standard = "c++20"}).flags, ElementsAre());
  EXPECT_THAT(jobFor("a.c", "", {.standard = "c99"}).flags, ElementsAre("-std=c99"));
  EXPECT_THAT(jobFor("a.cu", "", {.standard = "c++03"}).flags, ElementsAre("-std=gnu++11"));
}

TEST_F(Detection, CudaRefusesWarpsOf64) {
  EXPECT_EQ(jobFor("a.hip", "", {.warpSize = 64}).warpSize, 64U);
  EXPECT_THROW(jobFor("a.cu", "", {.warpSize = 64}), Failure);
}

TEST(Architectures, TheNewestThatTheDeviceCouldRunIsChosen) {
  EXPECT_EQ(chooseCudaArch({}), 800U);
  EXPECT_EQ(chooseCudaArch({"native"}), 800U);
  EXPECT_EQ(chooseCudaArch({"sm_60"}), 600U);
  EXPECT_EQ(chooseCudaArch({"compute_50", "compute_120", "compute_75"}), 750U);
  EXPECT_EQ(chooseCudaArch({"sm_100", "sm_90a"}), 900U);
  for (const char *name : {"", "sm_", "sm_8", "sm_80x", "gfx", "gfxabc", "pentium"})
    EXPECT_THROW(chooseCudaArch({name}), Failure) << name;
}

TEST(Architectures, GpusBeforeRdnaHaveWarpsOf64) {
  for (const char *name : {"gfx803", "gfx906", "gfx90a:xnack-", "gfx942", "gfx9-4-generic"})
    EXPECT_EQ(impliedWarpSize({name}), 64U) << name;
  for (const char *name : {"gfx1030", "gfx1100", "gfx11-generic", "native", "sm_90"})
    EXPECT_EQ(impliedWarpSize({name}), 32U) << name;
}

} // namespace
} // namespace crosslane::cli
