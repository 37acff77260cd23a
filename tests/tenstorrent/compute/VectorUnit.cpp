#include "Engine.h"

namespace crosslane::tensix {
namespace {

/// Calls on DST's tiles 0 and 1, and what they leave in tile 0.
struct Case {
  const char *calls;
  double (*wanted)(double x, double y);
};

#define CASE(calls, ...)                                                                           \
  Case {                                                                                           \
    calls,                                                                                         \
        []([[maybe_unused]] double x, [[maybe_unused]] double y) -> double { return __VA_ARGS__; } \
  }

class Sfpu : public Engine {
protected:
  void expectAll(const std::vector<Case> &cases, const Matrix &x, const Matrix &y, double relative,
                 DataFormat input = DataFormat::Float16_b,
                 DataFormat output = DataFormat::Float16_b, const std::string &functions = "") {
    give(0, {x, y}, input);
    std::string body = "init_sfpu(0, 16);\n";
    for (const Case &each : cases)
      body += "ROUND(copy_block_matmul_partials(0, 0, 0, 2); " + std::string(each.calls) + ")\n";
    run(body, output, "#define BITS(x) __builtin_bit_cast(uint32_t, float(x))\n" + functions);
    for (size_t tile = 0; tile < cases.size(); ++tile) {
      const Matrix wanted =
          matrixOf([&](int i, int j) { return cases[tile].wanted(x.at(i, j), y.at(i, j)); });
      EXPECT_TRUE(agree(result(tile), wanted, relative)) << cases[tile].calls;
    }
  }
};

TEST_F(Sfpu, TranscendentalsAreRightToDstsLastBit) {
  settings.hasFloat32Dst = true;
  expectAll({CASE("exp_tile_init(); exp_tile(0)", std::exp(x)),
             CASE("exp_tile<false, true, true>(0, VectorMode::RC, 0x4000)", std::exp(2 * x)),
             CASE("log_tile_init(); log_tile(0)", std::log(x)),
             CASE("sqrt_tile_init(); sqrt_tile(0)", std::sqrt(x)),
             CASE("rsqrt_tile_init<true>(); rsqrt_tile<true>(0)", 1 / std::sqrt(x)),
             CASE("recip_tile_init(); recip_tile(0)", 1 / x),
             CASE("gelu_tile_init(); gelu_tile(0)", x * std::erfc(-x / std::sqrt(2)) / 2),
             CASE("sigmoid_tile_init(); sigmoid_tile(0)", 1 / (1 + std::exp(-x))),
             CASE("tanh_tile_init(); tanh_tile(0)", std::tanh(x)), CASE("erf_tile(0)", std::erf(x)),
             CASE("sin_tile(0)", std::sin(x)), CASE("power_tile(0, 3)", x * x * x),
             CASE("power_tile(0, BITS(0.5))", std::sqrt(x)),
             CASE("log_with_base_tile(0, 0x3800)", std::log(x) / 2),
             CASE("softplus_tile(0, BITS(2), BITS(0.5), BITS(4))",
                  x > 2 ? x : std::log1p(std::exp(2 * x)) / 2),
             CASE("power_binary_tile(0, 1, 0)", std::pow(x, y))},
            randomMatrix(3, 8, 0.1, 3), b, 0x1p-23, DataFormat::Float16_b, DataFormat::Float32);
}

TEST_F(Sfpu, SimpleFunctionsRoundToASixteenBitDst) {
  expectAll({CASE("relu_tile(0)", std::max(x, 0.0)),
             CASE("relu_max_tile(0, BITS(1))", std::clamp(x, 0.0, 1.0)),
             CASE("leaky_relu_tile(0, BITS(0.25))", x < 0 ? x / 4 : x),
             CASE("square_tile(0)", bfloat16(x * x)), CASE("sign_tile(0)", x < 0 ? -1 : 1),
             CASE("rounding_op_tile_init(); floor_tile(0)", std::floor(x)),
             CASE("round_tile(0, 1)", bfloat16(std::rint(x * 10) / 10)),
             CASE("unary_gt_tile(0, BITS(0.5))", x > 0.5),
             CASE("rsub_tile(0, BITS(3))", bfloat16(3 - x)), CASE("fill_tile(0, 2.5f)", 2.5),
             CASE("div_binary_tile(1, 0, 0)", bfloat16(y / x)),
             CASE("sub_binary_tile(0, 1)", bfloat16(x - y)), CASE("max_tile(0, 1)", std::max(x, y)),
             CASE("gtz_tile(1); mask_tile(0, 1)", y > 0 ? x : 0),
             CASE("ltz_tile(0); fill_tile(2, 7); where_tile<DataFormat::Float16_b>(0, 1, 2, 0)",
                  x < 0 ? y : 7),
             CASE("copy_dest_values<DataFormat::Float16_b>(1, 0)", y)},
            a, b, 0);
}

TEST_F(Sfpu, IntegersAreExact) {
  settings.hasFloat32Dst = true;
  const Matrix x = matrixOf([&](int i, int j) { return std::floor(a.at(i, j) * 1000); });
  const Matrix y = matrixOf([&](int i, int j) { return std::floor(b.at(i, j) * 1000); });
  expectAll({CASE("add_int_tile<DataFormat::Int32>(0, 1, 0)", x + y),
             CASE("sub_int32_tile(0, 1)", x - y),
             CASE("mul_int_tile<DataFormat::Int32>(0, 1, 0)", x * y),
             CASE("bitwise_xor_binary_tile(0, 1)", int(x) ^ int(y)),
             CASE("right_shift_tile(0, 3)", int(x) >> 3), CASE("abs_tile_int32(0)", std::abs(x)),
             CASE("lt_int32_tile(0, 1, 0)", x < y),
             CASE("typecast_tile<8, 0>(0); mul_unary_tile(0, BITS(0.25)); typecast_tile<0, 8>(0)",
                  std::trunc(x / 4))},
            x, y, 0, DataFormat::Int32, DataFormat::Int32);
}

TEST_F(Sfpu, AVectorModeLeavesTheOtherFacesAlone) {
  give(0, {a});
  run("init_sfpu(0, 16); ROUND(copy_tile(0, 0, 0); recip_tile_init(); "
      "recip_tile(0, VectorMode::C))");
  EXPECT_TRUE(agree(result(), matrixOf([&](int i, int j) {
                      return j < 16 ? bfloat16(1 / a.at(i, j)) : a.at(i, j);
                    })));
}

/// SFPI(statements) runs them on each vector of tile 0, as x, and of tile 1, as y.
constexpr const char *sfpiMacro = R"(
  #define SFPI(...) MATH(_llk_math_eltwise_unary_sfpu_params_<false>([] { \
    for (int i = 0; i < 8; ++i, dst_reg++) { \
      vFloat x = dst_reg[0], y = dst_reg[32]; __VA_ARGS__; dst_reg[0] = x; } }, 0, VectorMode::RC)))";

TEST_F(Sfpu, SfpiConditionsMaskAssignmentsAndStores) {
  expectAll(
      {CASE("SFPI(v_if(x < -1.0f) { x = 1.0f; } v_elseif(x < 1.0f) { x = 2.0f; } "
            "v_else { x = 3.0f; } v_endif)",
            x < -1  ? 1
            : x < 1 ? 2
                    : 3),
       CASE("SFPI(v_if(x > 0) { v_if(y > 0) { x = 1; } v_else { x = 2; } v_endif; x += 4; } "
            "v_else { x = y; } v_endif)",
            x > 0 ? (y > 0 ? 5 : 6) : y),
       CASE("SFPI(v_if((x > 1 || x < -1) && !(y > 0)) { x = vConstNeg1; } v_endif)",
            std::abs(x) > 1 && y <= 0 ? -1 : x),
       CASE("SFPI(v_if(x < 0) { dst_reg[32] = 0.0f; } v_endif; x = dst_reg[32])", x < 0 ? 0 : y),
       CASE("SFPI(vFloat n = 0; v_block { for (float t : {-1, 0, 1}) { v_and(x > t); n += 1; } } "
            "v_endblock; x = n)",
            (x > -1) + (x > 0) + (x > 1)),
       CASE("SFPI(vec_min_max(x, y); x = y)", std::max(x, y))},
      a, b, 0, DataFormat::Float16_b, DataFormat::Float16_b, sfpiMacro);
}

TEST_F(Sfpu, SfpiTakesFloatsApartAndItsStoresTruncate) {
  expectAll({CASE("SFPI(x = x * y)", reference::truncateTo(x * y, 8)),
             CASE("SFPI(x = reinterpret<vFloat>(float_to_fp16b(x * y, 0)))", bfloat16(x * y)),
             CASE("SFPI(x = setexp(x, 127))", std::ldexp(x, -std::ilogb(x))),
             CASE("SFPI(x = int32_to_float(1 - exexp(x), 0))", 1 - std::ilogb(x)),
             CASE("SFPI(x = int32_to_float(exman8(x) >> 16, 0))",
                  std::ldexp(std::abs(x), 7 - std::ilogb(x))),
             CASE("SFPI(x = setsgn(addexp(x, 2), y))", std::copysign(4 * x, y)),
             CASE("SFPI(x = int32_to_float(float_to_int8(x * 100, 0), 0))",
                  std::clamp(std::round(x * 100), -127.0, 127.0)),
             CASE("SFPI(vConstIntPrgm0 = 0x40000000; x *= vConstFloatPrgm0)", 2 * x),
             CASE("SFPI(x = lut(x * 2, 0x10ff, 0xff00, 0xff08))",
                  std::abs(x) < 0.5 ? x : std::copysign(std::abs(x) < 1 ? 1 : 1.5, x))},
            randomMatrix(1, 8, -1.99, 1.99), b, 0, DataFormat::Float16_b, DataFormat::Float16_b,
            sfpiMacro);
}

TEST_F(Sfpu, AVectorIsEveryOtherColumnOfFourRows) {
  give(0, {a});
  run("init_sfpu(0, 16); ROUND(MATH(dst_reg[11] = int32_to_float(vConstTileId + 1, 0)))");
  EXPECT_TRUE(agree(result(), matrixOf([&](int i, int j) {
                      return i / 4 == 1 && j >= 16 && j % 2 ? i % 4 * 16 + j - 16 : 0;
                    })));
}

} // namespace
} // namespace crosslane::tensix
