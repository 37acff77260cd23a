// What OpenCL adds to the math operations, whose own accuracy tests/math measures.

#include "Builtins.h"

#include <numbers>

namespace crosslane::test {
namespace {

constexpr Exact pi = std::numbers::pi_v<Exact>;
constexpr Exact infinity = HUGE_VALL;

struct Row {
  const char *expression;
  double ulps;
  Exact (*expected)(Exact x, Exact y, Exact z);
};

Exact powr(Exact x, Exact y, Exact /*unused*/) {
  return std::isnan(y * std::log(x)) ? NAN : std::pow(std::fabs(x), y);
}

Exact signOfGamma(Exact x, Exact /*unused*/, Exact /*unused*/) {
  if (x > 0 || x == std::floor(x) || std::isnan(x))
    return x > 0 ? 1 : 0;
  return std::fmod(std::floor(x), 2) == 0 ? 1 : -1;
}

Exact extremeMagnitude(Exact x, Exact y, bool larger) {
  if (std::islessgreater(std::fabs(x), std::fabs(y)))
    return (std::fabs(x) > std::fabs(y)) == larger ? x : y;
  return larger ? std::fmax(x, y) : std::fmin(x, y);
}

#define ROW(expression, ulps, expected)                                                            \
  {expression, ulps,                                                                               \
   []([[maybe_unused]] Exact x, [[maybe_unused]] Exact y, [[maybe_unused]] Exact z) -> Exact {     \
     return expected;                                                                              \
   }}

// Adding 0 hides the sign of a zero where the specification leaves it open.
const Row realFunctions[] = {
    ROW("acospi(x)", 5, std::acos(x) / pi),
    ROW("asinpi(x)", 5, std::asin(x) / pi),
    ROW("atanpi(x)", 5, std::atan(x) / pi),
    ROW("atan2pi(x, y)", 6, std::atan2(x, y) / pi),
    ROW("degrees(x)", 2, x * 180 / pi),
    ROW("radians(x)", 2, x / 180 * pi),
    {"powr(x, y)", 4, powr},
    {"lgamma_r(x, &n), n", 0, signOfGamma},
    ROW("fdim(x, y)", 0.5, std::fdim(x, y)),
    ROW("fmax(x, y) + 0", 0, std::fmax(x, y) + 0),
    ROW("fmin(x, y) + 0", 0, std::fmin(x, y) + 0),
    ROW("maxmag(x, y) + 0", 0, extremeMagnitude(x, y, true) + 0),
    ROW("minmag(x, y) + 0", 0, extremeMagnitude(x, y, false) + 0),
    ROW("clamp(x, (T)-1, (T)2)", 0, std::fmin(std::fmax(x, -1), 2)),
    ROW("fma(x, y, z)", 0.5, std::fma(x, y, z)),
    ROW("round(x)", 0, std::round(x)),
    ROW("rint(x)", 0, std::rint(x)),
    ROW("modf(x, &t)", 0, std::modf(x, &y)),
    ROW("modf(x, &t), t", 0, std::trunc(x)),
    ROW("fract(x, &t)", 1, x == 0 || std::isinf(x) ? std::copysign(0, x) : x - std::floor(x)),
    ROW("fract(x, &t) >= 1", 0, 0),
    ROW("fract(x, &t), t", 0, std::floor(x)),
    ROW("frexp(x, &n), ldexp(frexp(x, &n), n)", 0, x),
    ROW("remquo(x, y, &n)", 0, std::remainder(x, y)),
    ROW("isnan(remquo(x, y, &n)) ? n : 0", 0, 0),
    ROW("ilogb(x) == FP_ILOGBNAN", 0, !std::isfinite(x)),
    ROW("sincos(x, &t), t", 4, std::cos(x)),
    ROW("sign(x)", 0, std::isnan(x) ? 0 : std::copysign(x != 0, x)),
    ROW("step(x, y)", 0, !(y < x)),
    ROW("nan(abs(isnan((T2)x))).x", 0, NAN),
    ROW("length((T3)(x, y, 0))", 3, std::sqrt(x *x + y * y)),
    ROW("distance((T2)(x, y), (T2)0)", 3, std::sqrt(x *x + y * y)),
};

Exact direction(Exact x, Exact y, Exact z) {
  const Exact length = std::sqrt(x * x + y * y + z * z);
  if (!std::isinf(length))
    return length == 0 ? x : x / length;
  const auto unit = [](Exact value) { return std::copysign(std::isinf(value) ? 1.0L : 0, value); };
  return direction(unit(x), unit(y), unit(z));
}

const Row directions[] = {{"normalize((T3)(x, y, z)).x", 5, direction},
                          ROW("normalize(x)", 0, direction(x, 0, 0))};

const Row fastFunctions[] = {
    ROW("half_powr(x, y)", 8192, powr(x, y, 0)),
    ROW("half_exp10(x)", 8192, std::pow(10, x)),
    ROW("half_log2(x)", 8192, std::log2(x)),
    ROW("native_divide(x, y)", 2, x / y),
    ROW("half_sin(fmod(x, 100))", 8192, std::sin(std::fmod(x, 100))),
};

const Row nativeFunctions[] = {ROW("native_sin(fmod(x, 100))", 4, std::sin(std::fmod(x, 100)))};

template <typename T> Operands<T> specialOperands() {
  constexpr RealFormat format = formatOf<T>;
  std::vector<T> values = {T(NAN)};
  for (const Exact value : {0.0L, format.ulpOf(0), 0.3L, 0.5L, 1.0L, 1 + format.ulpOf(1), 2.5L,
                            3.0L, format.largest(), infinity})
    values.insert(values.end(), {T(value), T(-value)});
  return Operands<T>::allTriplesOf(values);
}

/// Infinite for a wrong NaN or sign.
Exact errorInUlps(Exact got, Exact exact, RealFormat format) {
  const bool overflows = std::fabs(exact) >= format.largest() + format.ulpOf(format.largest()) / 2;
  if (identical(got, overflows ? exact * infinity : exact))
    return 0;
  if (std::isinf(got)) // It stands for the next power of two.
    got = std::copysign(std::ldexp(2.0L, format.highestExponent), got);
  const bool comparable = std::isfinite(got - exact) && std::signbit(got) == std::signbit(exact);
  return comparable ? std::fabs(got - exact) / format.ulpOf(exact) : infinity;
}

class MathBuiltins : public BuiltinTest {
protected:
  template <typename T, size_t Count> void check(const Row (&rows)[Count]) {
    const Operands<T> operands = specialOperands<T>();
    const auto results = evaluate<T>(expressionsOf(rows), operands);
    for (size_t row = 0; row < Count; ++row)
      expectWithinBound(rows[row], operands, results[row]);
  }

  template <typename T>
  static void expectWithinBound(const Row &row, const Operands<T> &operands,
                                const std::vector<T> &results) {
    for (size_t i = 0; i < results.size(); ++i) {
      const Exact x = operands.x[i];
      const Exact y = operands.y[i];
      const Exact z = operands.z[i];
      ASSERT_LE(errorInUlps(results[i], row.expected(x, y, z), formatOf<T>), row.ulps)
          << typeName<T>() << ' ' << row.expression << " of " << x << ", " << y << ", " << z
          << " gives " << static_cast<Exact>(results[i]);
    }
  }

  template <size_t Count> void checkReals(const Row (&rows)[Count]) {
    check<Half>(rows);
    check<float>(rows);
    check<double>(rows);
  }

  void expectOfReals(const std::vector<std::string> &conditions) {
    expectAll(conditions, Operands<Half>{{0}, {1}, {INFINITY}});
    expectAll(conditions, Operands<float>{{0}, {1}, {INFINITY}});
    expectAll(conditions, Operands<double>{{0}, {1}, {INFINITY}});
  }
};

TEST_F(MathBuiltins, KeepTheirBoundsAndSpecialCases) { checkReals(realFunctions); }

TEST_F(MathBuiltins, NormalizeNeitherOverflowsNorUnderflows) { checkReals(directions); }

TEST_F(MathBuiltins, FastFormsKeepTheSpecialCases) { check<float>(fastFunctions); }

TEST_F(MathBuiltins, NativeFormsAreAccurateOnTheCpu) {
  SKIP_ON_GPU("its sine has an absolute error");
  check<float>(nativeFunctions);
}

// Here x is 0, y is 1 and z is infinite.
TEST_F(MathBuiltins, PrescribedResultsAreExact) {
  expectOfReals({"acospi(-y) == 1", "atanpi(-z) == -0.5", "atan2pi(z, -z) == 0.75",
                 "atan2pi(-z, z) == -0.25", "atan2pi(-x, -x) == -1", "pown(z - z, (int)x) == 1",
                 "nextafter(-x, y) > 0 && nextafter(-x, y) / 2 == 0",
                 "nextafter(x, -y) < 0 && signbit(nextafter(nextafter(x, -y), y))",
                 "nextafter(y, z) > y && nextafter(nextafter(y, z), x) == y",
                 "isfinite(nextafter(-z, x)) && isnan(nextafter(y, z - z))",
                 "(remquo(-101 * y, y, &n), n == -101)", "(remquo(357 * y, y, &n), n % 128 == 101)",
                 "mix(y, 3 * y, y / 4) == 1.5", "smoothstep(x, 4 * y, y) == 0.15625",
                 "all(cross((T4)(y, 2, 3, 9), (T4)(4, 5, 7, z)) == (T4)(-1, 5, -3, 0))",
                 "dot((T4)(y, 2, 3, 4), (T4)(5, 6, 7, 8)) == 70"});
}

TEST_F(MathBuiltins, FusedHalvesAreRoundedOnce) {
  // The product is a tie between two halves, and the addend is too small to change a float.
  const Operands<Half> operands = {{1025, 1025}, {3, 3}, {0x1p-24, -0x1p-24}};
  EXPECT_THAT(evaluate<float>({"fma(x, y, z)"}, operands)[0], testing::ElementsAre(3076, 3074));
}

TEST_F(MathBuiltins, RelaxedMathStaysCloseForOrdinaryArguments) {
  expectAll(
      {"fabs(sin(x) - sin((double)x)) < 1e-6", "fabs((sincos(x, &t), t) - cos((double)x)) < 1e-6",
       "fabs(pow(x, 3) / x / x / x - 1) < 1e-5", "fabs(rsqrt(x * x) * fabs(x) - 1) < 1e-6",
       "fmax(x, y) == (x < y ? y : x)", "clamp(x, -1.0F, 1.0F) == (x < -1 ? -1 : x > 1 ? 1 : x)"},
      Operands<float>::allTriplesOf({-7.5, -0.25, 0.7, 3}), "-cl-fast-relaxed-math");
}

} // namespace
} // namespace crosslane::test
