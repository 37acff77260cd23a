#include "frontend/Sources.h"

namespace crosslane {
namespace {

using Errors = Sources;

auto errorAt(const std::string &fileAndLine, const std::string &words) {
  return ContainsRegex(fileAndLine + ":[0-9]+: error: [^\n]*" + words);
}

TEST_F(Errors, AreSaidOnceThoughBothPassesSeeThem) {
  const SourceBuild build =
      compile("a.cu", "#warning mind the gap\nint main() { return missing; }");
  EXPECT_FALSE(build.succeeded);
  EXPECT_THAT(build.diagnostics, errorAt("a.cu:2", "undeclared identifier 'missing'"));
  EXPECT_EQ(occurrences(build.diagnostics, "error"), 1U);
  EXPECT_EQ(occurrences(build.diagnostics, "warning: "), 1U);
}

TEST_F(Errors, InlinePtxNeedsATypeOfItsOpcode) {
  const SourceBuild build = compile(
      "a.cu", R"(__global__ void k(int *p) { asm("bfi.b16x2 %0, 1, 2, 3, 4;" : "=r"(*p)); })");
  EXPECT_THAT(build.diagnostics, testing::HasSubstr("'bfi' with '.b16x2'"));
}

TEST_F(Errors, InlinePtxNeedsAnOrderingOfItsOpcode) {
  for (const auto &[code, words] :
       {std::pair("ld.release.gpu.u32 %0, [%1];", "'ld' with '.release'"),
        std::pair("st.acquire.gpu.u32 [%1], %0;", "'st' with '.acquire'"),
        std::pair("atom.weak.add.u32 %0, [%1], 1;", "'atom' with '.weak'"),
        std::pair("fence.relaxed.gpu;", "'fence' with '.relaxed'")}) {
    const std::string container = containerOf("a.cu", R"(
      extern "C" __global__ void k(int *p) { asm volatile(CODE : "+r"(*p) : "l"(p)); })",
                                              {.flags = {"-DCODE=\"" + std::string(code) + "\""}});
    EXPECT_THAT(loadCompiler().buildCpuKernel({{container}, "k", {.instructionSet = "sse4"}}).error,
                HasSubstr(words));
  }
}

TEST_F(Errors, NameAMetalArgumentThatFindsNoSlot) {
  for (const std::string parameters : {"array<texture2d<float>, 1000000000> all",
                                       "array<texture2d<float>, 128> all, texture2d<float> more"})
    EXPECT_THAT(loadCompiler()
                    .compileMetal({"k.metal", "#include <metal_stdlib>\nusing namespace metal;\n"
                                              "kernel void k(" +
                                                  parameters + ") {}"})
                    .diagnostics,
                errorAt("k.metal:3", "at most 128 texture arguments"));
}

TEST_F(Errors, FindTheUseOfAFunctionInAListThatPointsToItself) {
  write("crosslane/prelude.h", "");
  const SourceBuild build = loadCompiler().compileTensix({.path = "k.cpp",
                                                          .text = R"(void missing();
    static struct Node { Node *next; void (*call)(); } node = {&node, missing};
    void kernel_main() { node.next->call(); })",
                                                          .arguments = {"-I", folder},
                                                          .processor = "x86-64"});
  EXPECT_THAT(build.diagnostics, errorAt("k.cpp:3", "'missing..' is not defined"));
}

TEST_F(Errors, NameEachUnsupportedFeatureAtTheUsersLine) {
  write("system/library.h",
        R"(__device__ inline void wait() { asm volatile("wgmma.fence.sync.aligned;"); })");
  const std::string errors = errorsOf("a.cu", R"(#include <library.h>
    __device__ void leave() { asm volatile("pmevent 1;"); }
    __device__ int elsewhere(int);
    extern __device__ int outside;
    __global__ void k(int *p) {
      leave();
      wait();
      p[0] = elsewhere(1);
      p[1] = outside;
      p[2] = __nvvm_read_ptx_sreg_smid();
      __nvvm_bar_sync(1);
    }
    struct Exact { long double x[2]; };
    __global__ void wide(Exact e) {}
    __global__ void greedy() { __shared__ float s[12289]; s[0] = 1; }
    struct Huge { char bytes[40000]; };
    __global__ void heavy(Huge) {}
    __device__ const uint3 &self() { return threadIdx; }
    __global__ void dangle(int *p) { *p = self().x; })",
                                      {.flags = {"-isystem", folder / "system"}});
  EXPECT_THAT(errors, testing::ContainsRegex("a.cu:2:.* warning: [^\n]*pmevent[^\n]*on the CPU"));
  EXPECT_THAT(errors, testing::ContainsRegex("a.cu:7:[^\n]*wgmma"));
  EXPECT_THAT(errors, errorAt("a.cu:8", "function 'elsewhere' is not defined.*-rdc=true"));
  EXPECT_THAT(errors, errorAt("a.cu:9", "variable 'outside' is not defined"));
  EXPECT_THAT(errors, errorAt("a.cu:10", "smid"));
  EXPECT_THAT(errors, errorAt("a.cu:11", "barrier"));
  EXPECT_THAT(errors,
              errorAt("a.cu:14", "'long double' is not supported in the kernel argument 'e'"));
  EXPECT_THAT(errors,
              errorAt("a.cu:15", "49156 bytes of static shared memory, and the limit is 49152"));
  EXPECT_THAT(errors, errorAt("a.cu:17", "40000 bytes, and the limit is 32764"));
  EXPECT_THAT(errors, errorAt("a.cu:18", "returning a reference to 'threadIdx'"));
}

TEST_F(Errors, SpareWhatNoKernelReaches) {
  EXPECT_THAT(kernelIrOf(containerOf("a.cu", R"(
    __device__ int elsewhere();
    int onHost();
    __device__ int unused() { int lane; asm("mov.u32 %0, %laneid;" : "=r"(lane)); return elsewhere(); }
    __host__ __device__ int onlyForHost() { return onHost(); }
    __global__ void k() {})")),
              HasSubstr("@_Z1kv"));
}

TEST_F(Errors, KeepTheirLinesAfterARepair) {
  const std::string errors = errorsOf("a.cu", R"(__global__ void k() { __shared__ dim3 size; }
    void launch() { k<< <1,
      1>> >(); }
    __global__ void bad() { __shared__ int set = 1; })");
  EXPECT_THAT(errors, errorAt("a.cu:4", "initialization is not supported"));
  EXPECT_EQ(occurrences(errors, "error"), 1U);
}

TEST_F(Errors, FollowLineDirectives) {
  EXPECT_THAT(
      errorsOf("a.cu", "#line 40 \"made.tmpl\"\n__global__ void k() { __nvvm_bar_sync(1); }"),
      HasSubstr("made.tmpl:40"));
}

TEST_F(Errors, InHostAssemblyDoNotEndTheProcess) {
  const SourceBuild build = compile("a.c", "void f(void) {\n  __asm__(\"no_such_thing\");\n}");
  EXPECT_FALSE(build.succeeded);
  EXPECT_THAT(build.diagnostics, errorAt("a.c:2", "no_such_thing"));
}

TEST_F(Errors, NameABadFlagOrAMissingFile) {
  for (const char *flag : {"-fno-such-flag", "-std=c++99", "-march=abacus"}) {
    const SourceBuild build = compile("a.cpp", "", {.hostFlags = {flag}});
    EXPECT_FALSE(build.succeeded);
    EXPECT_THAT(build.diagnostics, HasSubstr(std::string(flag).substr(7)));
  }
  const SourceBuild build = loadCompiler().compileSource({.path = folder / "absent.cu"});
  EXPECT_FALSE(build.succeeded);
  EXPECT_EQ(occurrences(build.diagnostics, "absent.cu"), 1U);
}

TEST_F(Errors, AreColouredOnlyOnRequest) {
  EXPECT_THAT(compile("a.c", "oops", {.colourDiagnostics = true}).diagnostics, HasSubstr("\033["));
  EXPECT_THAT(compile("a.c", "oops").diagnostics, Not(HasSubstr("\033[")));
}

} // namespace
} // namespace crosslane
