// Results that must be right to the bit.

#include "Harness.h"

#include <cfenv>
#include <climits>

namespace crosslane::test {
namespace {

template <typename T> class Exactness : public testing::Test {};
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Exactness, Reals);

TYPED_TEST(Exactness, FamiliarValuesComeOutExactly) {
  using T = TypeParam;
  struct Row {
    const char *name;
    T x;
    T want;
  };
  const Row rows[] = {
      {"cbrt", -27, -3},
      {"cos", 0, 1},
      {"cos", T(M_PI), -1},
      {"cosh", 0, 1},
      {"cospi", 3, -1},
      {"erf", 9, 1},
      {"erfc", 0, 1},
      {"erfc", -9, 2},
      {"erfcx", 0, 1},
      {"exp", 0, 1},
      {"exp10", 0, 1},
      {"exp10", 2, 100},
      {"exp2", -140, std::ldexp(T(1), -140)},
      {"j0", 0, 1},
      {"lgamma", 2, 0},
      {"log", 1, 0},
      {"log10", 10, 1},
      {"log10", 1000, 3},
      {"log2", 0.125, -3},
      {"normcdf", 0, 0.5},
      {"rcbrt", 8, 0.5},
      {"rsqrt", 1, 1},
      {"rsqrt", 4, 0.5},
      {"sin", T(M_PI_2), 1},
      {"sinpi", 0.5, 1},
      {"tanh", -30, -1},
      {"tgamma", 11, 3628800},
  };
  for (const auto &[name, x, want] : rows)
    for (auto *function : builds<T, T(T)>(name))
      EXPECT_EQ(function(x), want) << name << " of " << x;
}

TYPED_TEST(Exactness, WholePowersOfWholeNumbersAreWhole) {
  using T = TypeParam;
  for (auto *pow : builds<T, T(T, T)>("pow")) {
    for (int base = -100; base <= 100; ++base) {
      T want = 1;
      for (int n = 0; n < 60 && std::fabs(want) < 1 / std::numeric_limits<T>::epsilon(); ++n) {
        ASSERT_EQ(pow(base, n), want) << base << " to the " << n;
        want *= base;
      }
    }
  }
}

TYPED_TEST(Exactness, NumbersComeApartAndTogetherAsInC) {
  using T = TypeParam;
  auto *frexp = builds<T, T(T, int *)>("frexp")[0];
  auto *ilogb = builds<T, int(T)>("ilogb")[0];
  auto *ldexp = builds<T, T(T, int)>("ldexp")[0];
  auto *modf = builds<T, T(T, T *)>("modf")[0];
  Sampler<T> sampler;
  for (const T x : samples<T>({-8, 8})) {
    int exponents[2] = {};
    ASSERT_TRUE(identical(frexp(x, &exponents[0]), std::frexp(x, &exponents[1]))) << x;
    ASSERT_EQ(exponents[0], exponents[1]) << x;
    ASSERT_EQ(ilogb(x), std::isnan(x) || x == 0 ? INT_MIN : std::ilogb(x)) << x;
    T wholes[2] = {};
    ASSERT_TRUE(identical(modf(x, &wholes[0]), std::modf(x, &wholes[1]))) << x;
    ASSERT_TRUE(identical(wholes[0], wholes[1])) << x;
    const int span = 3 * std::numeric_limits<T>::max_exponent;
    for (const int n : {sampler.integer(-span, span), sampler.integer(-30, 30), INT_MIN, INT_MAX})
      ASSERT_TRUE(identical(ldexp(x, n), std::ldexp(x, n))) << x << ", " << n;
  }
}

TYPED_TEST(Exactness, NextafterAndRemquoAgreeWithC) {
  using T = TypeParam;
  auto *nextafter = builds<T, T(T, T)>("nextafter")[0];
  auto *remquo = builds<T, T(T, T, int *)>("remquo")[0];
  for (const auto &[x, y] : samplePairs<T>({-100, 100}, {-4, 4})) {
    ASSERT_TRUE(identical(nextafter(x, y), std::nextafter(x, y))) << x << ", " << y;
    int quotients[2] = {};
    const T want = std::remquo(x, y, &quotients[1]);
    ASSERT_TRUE(identical(remquo(x, y, &quotients[0]), want)) << x << ", " << y;
    if (!std::isnan(want))
      ASSERT_EQ(quotients[0] % 8, quotients[1] % 8) << x << ", " << y;
  }
}

template <typename T>
void expectBothAtOnce(const char *both, const char *sine, const char *cosine) {
  auto *sincos = builds<T, void(T, T *, T *)>(both)[0];
  auto *sin = builds<T, T(T)>(sine)[0];
  auto *cos = builds<T, T(T)>(cosine)[0];
  for (const T x : samples<T>({-100, 100})) {
    T results[2] = {};
    sincos(x, &results[0], &results[1]);
    ASSERT_TRUE(identical(results[0], sin(x)) && identical(results[1], cos(x))) << both << ' ' << x;
  }
}

TYPED_TEST(Exactness, SincosGivesTheSineAndTheCosine) {
  expectBothAtOnce<TypeParam>("sincos", "sin", "cos");
  expectBothAtOnce<TypeParam>("sincospi", "sinpi", "cospi");
}

TEST(FloatExactness, FastSincosGivesTheFastSineAndCosine) {
  expectBothAtOnce<float>("fast_sincos", "fast_sin", "fast_cos");
}

TEST(FloatExactness, SaturateClampsAndTakesNanToZero) {
  auto *saturate = builds<float, float(float)>("saturate")[0];
  for (const float x : specialValues<float>())
    EXPECT_TRUE(identical(saturate(x), x > 0 ? std::fmin(x, 1.0F) : 0.0F)) << x;
}

constexpr std::pair<const char *, int> roundingModes[] = {
    {"_rn", FE_TONEAREST}, {"_rz", FE_TOWARDZERO}, {"_ru", FE_UPWARD}, {"_rd", FE_DOWNWARD}};

/// Compares the library with the processor, which is put in each mode in turn.
template <typename T, typename... Operands>
void expectAsHardware(const char *name, T (*hardware)(Operands...), const auto &cases) {
  for (const auto &[mode, setting] : roundingModes) {
    const auto functions = builds<T, T(Operands...)>(std::string(name) + mode);
    for (const auto &operands : cases) {
      std::fesetround(setting);
      const T want = std::apply(hardware, operands);
      std::fesetround(FE_TONEAREST);
      for (auto *function : functions)
        ASSERT_TRUE(identical(std::apply(function, operands), want))
            << name << mode << " of " << testing::PrintToString(operands);
    }
  }
}

TYPED_TEST(Exactness, ArithmeticRoundsAsTheProcessorDoesInEachMode) {
  using T = TypeParam;
  const auto pairs = samplePairs<T>({-4, 4}, {-4, 4});
  expectAsHardware("add", +[](T x, T y) { return x + y; }, pairs);
  expectAsHardware("sub", +[](T x, T y) { return x - y; }, pairs);
  expectAsHardware("mul", +[](T x, T y) { return x * y; }, pairs);
  expectAsHardware("div", +[](T x, T y) { return x / y; }, pairs);

  const std::vector<T> values = samples<T>({0, 16});
  const std::vector<std::tuple<T>> singles(values.begin(), values.end());
  expectAsHardware("rcp", +[](T x) { return 1 / x; }, singles);
  expectAsHardware("sqrt", +[](T x) { return std::sqrt(x); }, singles);
}

TYPED_TEST(Exactness, FusedMultiplyAddRoundsAsTheProcessorDoesInEachMode) {
  using T = TypeParam;
  const std::vector<T> specials = specialValues<T>();
  Sampler<T> sampler;
  std::vector<std::tuple<T, T, T>> triples;
  for (const auto &[x, y] : samplePairs<T>({-4, 4}, {-4, 4})) {
    const T special = specials[sampler.integer(0, static_cast<int>(specials.size()) - 1)];
    const T related = std::ldexp(x * y, sampler.integer(-220, 220));
    for (const T z : {-(x * y), related, special, sampler({-4, 4})})
      triples.emplace_back(x, y, z);
  }
  expectAsHardware("fma", +[](T x, T y, T z) { return std::fma(x, y, z); }, triples);
}

} // namespace
} // namespace crosslane::test
