#include "frontend/Sources.h"

namespace crosslane {
namespace {

using KernelIr = Sources;

TEST_F(KernelIr, IsUnoptimisedButOptimisableWithDebugInformation) {
  const std::string container = containerOf("a.cu", R"(
    __device__ int neverCalled() { return 1; }
    __global__ void k(int *p) { int tellingName = p[0]; p[1] = p[0] / 4 << 3; (void)tellingName; })",
                                            {.hostFlags = {"-O0"}});
  const std::string ir = kernelIrOf(container);
  EXPECT_EQ(occurrences(ir, "load i32"), 2U);
  for (const char *unwanted :
       {"optnone", "noinline", "target-cpu", "tbaa", "neverCalled", "select"})
    EXPECT_THAT(ir, Not(HasSubstr(unwanted)));
  EXPECT_THAT(ir, HasSubstr("!DILocation(line: 3"));
  EXPECT_THAT(container.size(), testing::Lt(10000U)) << "the headers' declarations are described";
}

TEST_F(KernelIr, FusesOnlyWhenAllowed) {
  constexpr const char *source = "__global__ void k(float *p) { p[0] = p[1] * p[1] - 1; }";
  EXPECT_THAT(kernelIrOf(containerOf("a.cu", source)), HasSubstr("llvm.fmuladd"));
  const std::string unfused = kernelIrOf(containerOf("a.cu", source, {.fuseMultiplyAdd = false}));
  EXPECT_THAT(unfused, HasSubstr("fmul float"));
  EXPECT_THAT(unfused, Not(HasSubstr("fmuladd")));
}

TEST_F(KernelIr, HasOperationsInPlaceOfBuiltins) {
  const std::string ir = kernelIrOf(containerOf("a.cu", R"(
    __global__ void k(float *f, double *d, int *i) {
      f[0] = __builtin_expf(f[0]) + __builtin_fmodf(f[1], f[2]) + __builtin_sqrtf(f[3]);
      d[0] = __builtin_erf(d[0]);
      i[0] = __nvvm_read_ptx_sreg_nctaid_z();
      asm volatile("" ::: "memory");
    })"));
  for (const char *wanted :
       {"@crosslane.math.exp.f32", "@crosslane.math.fmod.f32", "@llvm.sqrt.f32",
        "@crosslane.math.erf.f64", "@crosslane.grid.size(i32 2)", "fence"})
    EXPECT_THAT(ir, HasSubstr(wanted));
}

TEST(Listing, SaysWhyItCannotRead) {
  EXPECT_THAT(loadCompiler().listKernelIr("hello").error, HasSubstr("not a Crosslane"));
  EXPECT_THAT(loadCompiler().listKernelIr(writeContainer({{}, "no bitcode"})).error,
              HasSubstr("cannot read"));
}

} // namespace
} // namespace crosslane
