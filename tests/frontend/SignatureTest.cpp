#include "frontend/Sources.h"

namespace crosslane {
namespace {

using Signatures = Sources;
using testing::_;
using testing::FieldsAre;
using testing::UnorderedElementsAre;

const KernelSignature &kernelNamed(const UnitSignature &unit, std::string_view displayName) {
  const auto found = std::ranges::find(unit.kernels, displayName, &KernelSignature::displayName);
  return unit.kernels.at(found - unit.kernels.begin());
}

TEST_F(Signatures, LayOutArgumentsAsTheHostDoes) {
  const UnitSignature unit = readContainer(containerOf("a.cu", R"(
    struct Empty {};
    struct alignas(32) Wide { char tag; };
    namespace space { template <typename T>
    __global__ void __launch_bounds__(96, 2) k(bool flag, const T *data, Empty, Wide wide, void (*call)(), short3 v) {} }
    template __global__ void space::k(bool, const float *, Empty, Wide, void (*)(), short3);)"))
                                 .signature;
  const KernelSignature &kernel = kernelNamed(unit, "space::k<float>");
  using enum ArgumentKind;
  EXPECT_THAT(kernel.arguments,
              ElementsAre(FieldsAre("flag", "bool", Value, 0, 1, _, _, _, _, _),
                          FieldsAre("data", "const float *", Buffer, 8, 8, _, _, _, _, _),
                          FieldsAre("", "Empty", Value, 16, 1, _, _, _, _, _),
                          FieldsAre("wide", "Wide", Value, 32, 32, _, _, _, _, _),
                          FieldsAre("call", _, Value, 64, 8, _, _, _, _, _),
                          FieldsAre("v", "short3", Value, 72, 6, _, _, _, _, _)));
  EXPECT_EQ(kernel.argumentBytes, 78U);
  EXPECT_EQ(kernel.maxBlockThreads, 96U);
  EXPECT_EQ(kernel.file, folder / "a.cu");
  EXPECT_EQ(unit.dialect, "cuda");
  EXPECT_TRUE(unit.canonicalNaN);
}

TEST_F(Signatures, CountTheSharedMemoryThatEachKernelReaches) {
  const UnitSignature unit = readContainer(containerOf("a.cu", R"(
    __device__ double helper() { __shared__ double tile[4]; return tile[1]; }
    __device__ int pointee() { __shared__ int far[100]; return far[1]; }
    __global__ void direct(double *p) { __shared__ char c[3]; *p = c[0] + helper() + helper(); }
    __global__ void dynamic(int *p) { extern __shared__ int rest[]; *p = rest[0]; }
    __global__ void choose(int (**p)()) { *p = pointee; }
    __global__ void indirect(int (*f)()) { f(); })"))
                                 .signature;
  EXPECT_EQ(kernelNamed(unit, "direct").staticSharedBytes, 35U);
  EXPECT_EQ(kernelNamed(unit, "dynamic").staticSharedBytes, 0U);
  EXPECT_EQ(kernelNamed(unit, "indirect").staticSharedBytes, 400U);
}

TEST_F(Signatures, ListVariablesByKindAndRecordTheModes) {
  const SourceJob job{.warpSize = 64, .fastMath = true, .flushDenormals = true};
  const UnitSignature unit = readContainer(containerOf("a.hip", R"(
    __device__ int plain[3];
    __constant__ double weights[2];
    __managed__ char flag;
    constexpr int hostTable[] = {1, 2};
    __global__ void k(int i) { plain[0] = hostTable[i]; })",
                                                       job))
                                 .signature;
  using enum GlobalKind;
  EXPECT_THAT(unit.globals, UnorderedElementsAre(FieldsAre("plain", Device, 12),
                                                 FieldsAre("weights", Constant, 16),
                                                 FieldsAre("flag", Managed, 1)));
  EXPECT_THAT(unit, FieldsAre("hip", 64, 0, true, true, false, false, false, false, _, _, _, _));
}

TEST_F(Signatures, GivePrivateSymbolsOfRelocatableUnitsTheirOwnNames) {
  constexpr const char *source = R"(
    static __device__ int count;
    __device__ int elsewhere();
    namespace { __global__ void hidden() { count = elsewhere(); } }
    __global__ void open() {}
    void launch() { hidden<<<1, 1>>>(); })";
  const UnitSignature a =
      readContainer(containerOf("a.cu", source, {.relocatable = true})).signature;
  const UnitSignature b =
      readContainer(containerOf("b.cu", source, {.relocatable = true})).signature;
  EXPECT_NE(kernelNamed(a, "hidden").name, kernelNamed(b, "hidden").name);
  EXPECT_NE(a.globals.at(0).name, b.globals.at(0).name);
  EXPECT_EQ(kernelNamed(a, "open").name, "_Z4openv");
}

} // namespace
} // namespace crosslane
