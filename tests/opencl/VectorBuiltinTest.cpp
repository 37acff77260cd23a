// The vector forms that are made when a program is linked.

#include "Builtins.h"

#include <numeric>

namespace crosslane::test {
namespace {

using testing::ElementsAre;

class VectorBuiltins : public BuiltinTest {
protected:
  /// Expects the condition of each component `c` of a vector `v`, whose type is V. `w` and `m` are
  /// a V and a vector of int for results that come by pointer; `r` is the call's result.
  static std::string ofEachComponent(int count, const std::string &call,
                                     const std::string &condition) {
    const std::string size = std::to_string(count);
    return "({ T" + size + " v, w; int" + size + " m; for (int c = 0; c < " + size +
           "; ++c) v[c] = x + c * y; T" + size + " r = " + call +
           "; int holds = 1; for (int c = 0; c < " + size + "; ++c) holds &= " + condition +
           "; holds; })";
  }
};

TEST_F(VectorBuiltins, GiveEachComponentTheScalarResult) {
  std::vector<std::string> conditions;
  for (const int count : {2, 3, 8, 16}) {
    for (const auto &[call, condition] : {
             std::pair("exp(v)", "r[c] == exp(v[c])"),
             std::pair("ldexp(v, (int)z)", "r[c] == ldexp(v[c], (int)z)"),
             std::pair("frexp(v, &m)", "r[c] == frexp(v[c], &n) && m[c] == n"),
             std::pair("fract(v, &w)", "r[c] == fract(v[c], &t) && w[c] == t"),
             std::pair("step(z, v)", "r[c] == step(z, v[c])"),
         })
      conditions.push_back(ofEachComponent(count, call, condition));
  }
  expectAll(conditions, Operands<float>::allTriplesOf({-2.5, 0.375, 3}));
}

TEST_F(VectorBuiltins, RelationsAreMinusOneInVectorsAndOneInScalars) {
  const std::vector<std::string> conditions = {
      "isless(x, y) == (x < y) && isless((T3)x, (T3)y).z == -(x < y)",
      "isnotequal(x, y) == (x != y) && islessgreater(x, y) == (x < y || x > y)",
      "isunordered((T2)x, (T2)y).y == -(x != x || y != y)",
      "isinf((T8)x).s7 == -(fabs(x) == INFINITY) && isnormal(x) == (fabs(x) == 1)",
      "signbit((T4)x).w == -(copysign((T)1, x) < 0)",
      "any(isnan((T3)(x, y, z))) == (x != x || y != y || z != z)",
      "all(isnan((T3)(x, y, z))) == (x != x && y != y && z != z)"};
  expectAll(conditions, Operands<Half>::allTriplesOf({-0.0, 0x1p-24, -1, 1, INFINITY, NAN}));
  expectAll(conditions, Operands<double>::allTriplesOf({-0.0, 0x1p-1074, -1, 1, INFINITY, NAN}));
}

TEST_F(VectorBuiltins, ShufflesIgnoreTheHighBitsOfTheirMask) {
  expectAll({"shuffle((T4)(10, 11, 12, 13), (T8)(y, y, y, y, y, x, y, y)).s5 == 10 + x % 4",
             "shuffle2((T2)(10, 11), (T2)(12, 13), (T2)(y, x)).y == 10 + x % 4"},
            Operands<cl_uchar>::allTriplesOf({0, 1, 2, 3, 6, 255}));
}

TEST_F(VectorBuiltins, LoadsAndStoresNeedOnlyTheAlignmentOfAnElement) {
  std::vector<float> values(80);
  std::iota(values.begin(), values.end(), 0);
  cl_mem out = bufferOf(std::vector<float>(8, -1));
  cl_kernel kernel = buildKernel(R"(
    kernel void k(constant float *in, global float *out, local float *tile) {
      size_t i = get_global_id(0);
      vstore16(vload16(i, in + 1), i, tile + 3);
      vstore3(vload3(1, tile + 3 + 16 * i), i, out + 1);
    })");
  setArguments(kernel, bufferOf(values), out, Local{256});
  run(kernel, {2}, {2});
  EXPECT_THAT(read<float>(out), ElementsAre(-1, 4, 5, 6, 20, 21, 22, -1));
}

TEST_F(VectorBuiltins, AlignedHalfTriplesTakeFourPlaces) {
  cl_mem out = bufferOf(std::vector<Half>(12, -1));
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global const half *in, global half *out) {
      vstore_half3(vloada_half3(1, in), 1, out);
      vstorea_half3(vload_half3(1, in) + vload_half(1, in), 2, out);
    })");
  setArguments(kernel, bufferOf<Half>({0, 1, 2, 3, 4, 5, 6, 7}), out);
  run(kernel, {1});
  const std::vector<Half> halves = read<Half>(out);
  EXPECT_THAT(std::vector<float>(halves.begin(), halves.end()),
              ElementsAre(-1, -1, -1, 4, 5, 6, -1, -1, 4, 5, 6, -1));
}

TEST_F(VectorBuiltins, ResultsByPointerReachEverySpaceInEveryVersion) {
  for (const char *options : {"-cl-std=CL1.2", "-cl-std=CL3.0", "-cl-std=CLC++"}) {
    cl_mem out = buffer(3 * sizeof(cl_float2));
    cl_kernel kernel = buildKernel(R"(
      kernel void k(global float2 *out, float2 x) {
        local float2 shared;
        float2 own;
        modf(x, out);
        modf(2 * x, &shared);
        modf(3 * x, &own);
        out[1] = shared;
        out[2] = own;
      })",
                                   options);
    setArguments(kernel, out, cl_float2{{1.5, -2.75}});
    run(kernel, {1});
    EXPECT_THAT(read<float>(out), ElementsAre(1, -2, 3, -5, 4, -8)) << options;
  }
}

TEST_F(VectorBuiltins, AProgramsOwnOverloadIsNotMistakenForOne) {
  cl_program program = programOf(R"(
    __attribute__((overloadable)) float4 convert_colour(float4);
    kernel void k(global float4 *x) { *x = convert_colour(*x); })");
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_THAT(logOf(program), testing::HasSubstr("convert_colour"));
}

} // namespace
} // namespace crosslane::test
