// Each function against glibc's long double one, within the bounds of CUDA's programming guide.

#include "Harness.h"

#include "device/math/host_functions.h"

#include <array>

namespace crosslane::test {
namespace {

namespace host = __crosslane_host;

struct Bounds {
  int ofFloat;
  int ofDouble;
  template <typename T> [[nodiscard]] int of() const { return sizeof(T) == 4 ? ofFloat : ofDouble; }
};

struct Unary {
  const char *name;
  Wide (*reference)(Wide);
  Bounds bounds;
  Range range;
  /// Among a function's roots, CUDA bounds the absolute error or none: ulps are then of this size.
  Wide (*leastSize)(Wide x) = [](Wide) { return 0.0L; };
};

/// The modified Bessel function by its series, whose terms have one sign.
template <int order> Wide besselI(Wide x) {
  Wide term = order == 0 ? 1 : x / 2;
  Wide sum = term;
  for (int k = 1; std::fabs(term) > std::fabs(sum) * 0x1p-70L; ++k) {
    term *= x * x / (4.0L * k * (k + order));
    sum += term;
  }
  return std::isnan(x) ? x : sum;
}

// Beside the first roots, it is the reference that has too few bits.
Wide besselSize(Wide x) { return std::fabs(x) >= 8 ? 1 : std::fabs(x) > 0.5 ? 0x1p-10 : 0; }
Wide lgammaSize(Wide x) { return x > -23.0001 && x < -2.2637 ? 2 : 0; }

Wide tanpi(Wide x) { return host::__sinpi(x) / host::__cospi(x); }

const Unary unaryFunctions[] = {
    {"acos", acosl, {2, 2}, {-1, 1}},
    {"acosh", acoshl, {4, 3}, {1, 10}},
    {"asin", asinl, {2, 2}, {-1, 1}},
    {"asinh", asinhl, {3, 3}, {-10, 10}},
    {"atan", atanl, {2, 2}, {-10, 10}},
    {"atanh", atanhl, {3, 2}, {-1, 1}},
    {"cbrt", cbrtl, {1, 1}, {-30, 30}},
    {"cos", cosl, {2, 2}, {-100, 100}},
    {"cosh", coshl, {2, 1}, {-90, 720}},
    {"cospi", host::__cospi, {1, 2}, {-4, 4}},
    {"cyl_bessel_i0", besselI<0>, {6, 6}, {-12, 100}},
    {"cyl_bessel_i1", besselI<1>, {6, 6}, {-12, 100}},
    {"erf", erfl, {2, 2}, {-3, 6}},
    {"erfc", erfcl, {4, 5}, {-6, 28}},
    {"erfcinv", host::__erfcinv, {4, 6}, {0, 2}},
    {"erfcx", host::__erfcx, {4, 4}, {-28, 40}},
    {"erfinv", host::__erfinv, {2, 5}, {-1, 1}},
    {"exp", expl, {2, 1}, {-750, 720}},
    {"exp10", exp10l, {2, 1}, {-330, 310}},
    {"exp2", exp2l, {2, 1}, {-1080, 1030}},
    {"expm1", expm1l, {1, 1}, {-40, 90}},
    {"j0", j0l, {9, 7}, {-8, 16}, besselSize},
    {"j1", j1l, {9, 7}, {-8, 16}, besselSize},
    {"lgamma", lgammal, {6, 4}, {-30, 30}, lgammaSize},
    {"log", logl, {1, 1}, {0, 4}},
    {"log10", log10l, {2, 1}, {0, 4}},
    {"log1p", log1pl, {1, 1}, {-1, 3}},
    {"log2", log2l, {1, 1}, {0, 4}},
    {"logb", logbl, {0, 0}, {-8, 8}},
    {"normcdf", host::__normcdf, {5, 5}, {-39, 9}},
    {"normcdfinv", host::__normcdfinv, {5, 8}, {0, 1}},
    {"rcbrt", host::__rcbrt, {1, 1}, {-30, 30}},
    {"rsqrt", host::__rsqrt, {2, 1}, {0, 16}},
    {"sin", sinl, {2, 2}, {-100, 100}},
    {"sinh", sinhl, {3, 2}, {-90, 720}},
    {"sinpi", host::__sinpi, {1, 2}, {-4, 4}},
    {"tan", tanl, {4, 2}, {-100, 100}},
    {"tanh", tanhl, {2, 1}, {-3, 20}},
    {"tanpi", tanpi, {5, 5}, {-4, 4}},
    {"tgamma", tgammal, {5, 10}, {-190, 175}},
    {"y0", y0l, {9, 7}, {0, 16}, besselSize},
    {"y1", y1l, {9, 7}, {0, 16}, besselSize},
};

template <typename T> void checkUnary(const Unary &row) {
  WorstError<T> worst(row.name, row.bounds.of<T>());
  const auto functions = builds<T, T(T)>(row.name);
  for (const T x : samples<T>(row.range)) {
    const Wide exact = row.reference(x);
    for (auto *function : functions)
      worst.add(function(x), {exact, row.leastSize(x)}, x);
  }
  worst.check();
}

TEST(Accuracy, FunctionsOfOneArgumentStayWithinTheirBounds) {
  for (const Unary &row : unaryFunctions) {
    checkUnary<float>(row);
    checkUnary<double>(row);
  }
}

struct Binary {
  const char *name;
  Wide (*reference)(Wide, Wide);
  Bounds bounds;
  Range first;
  Range second;
};

const Binary binaryFunctions[] = {
    {"atan2", atan2l, {3, 2}, {-4, 4}, {-4, 4}},
    {"divide", [](Wide x, Wide y) { return x / y; }, {0, 0}, {-4, 4}, {-4, 4}},
    {"fdim", fdiml, {0, 0}, {-4, 4}, {-4, 4}},
    {"fmod", fmodl, {0, 0}, {-100, 100}, {-4, 4}},
    {"hypot", hypotl, {3, 2}, {-4, 4}, {-4, 4}},
    {"pow", powl, {4, 2}, {-1, 3}, {-1100, 1100}},
    {"remainder", remainderl, {0, 0}, {-100, 100}, {-4, 4}},
    {"rhypot", [](Wide x, Wide y) { return 1 / hypotl(x, y); }, {2, 1}, {-4, 4}, {-4, 4}},
};

template <typename T> void checkBinary(const Binary &row) {
  WorstError<T> worst(row.name, row.bounds.of<T>());
  const auto functions = builds<T, T(T, T)>(row.name);
  for (const auto &[x, y] : samplePairs<T>(row.first, row.second)) {
    const Wide exact = row.reference(x, y);
    for (auto *function : functions)
      worst.add(function(x, y), exact, x, y);
  }
  worst.check();
}

TEST(Accuracy, FunctionsOfTwoArgumentsStayWithinTheirBounds) {
  for (const Binary &row : binaryFunctions) {
    checkBinary<float>(row);
    checkBinary<double>(row);
  }
}

template <typename T> class TypedAccuracy : public testing::Test {};
using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(TypedAccuracy, Reals);

TYPED_TEST(TypedAccuracy, PowKeepsItsBoundWhereALargeExponentMagnifiesErrors) {
  using T = TypeParam;
  WorstError<T> worst("pow", Bounds{4, 2}.of<T>());
  const double top = std::numeric_limits<T>::max_exponent;
  for (auto *pow : builds<T, T(T, T)>("pow")) {
    for (const auto &[x, size] : samplePairs<T>({0.5, 2}, {-top, top})) {
      const T y = size / std::log2(x);
      worst.add(pow(x, y), powl(x, y), x, y);
    }
  }
  worst.check();
}

Wide pown(Wide x, int n) { return powl(x, n); }

Wide rootn(Wide x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0))
    return NAN;
  return std::copysign(powl(std::fabs(x), 1.0L / n), n % 2 == 0 ? 1 : x);
}

TYPED_TEST(TypedAccuracy, PowersAndRootsTakeAnyInt) {
  using T = TypeParam;
  for (const auto &[name, reference] : {std::pair("pown", &pown), std::pair("rootn", &rootn)}) {
    WorstError<T> worst(name, 2);
    const auto functions = builds<T, T(T, int)>(name);
    Sampler<T> sampler;
    for (const T x : samples<T>({-3, 3}))
      for (const int n : {-3, -2, 0, 1, 4, sampler.integer(-200, 200), (1 << 24) + 1, INT32_MIN})
        for (auto *function : functions)
          worst.add(function(x, n), reference(x, n), x, n);
    worst.check();
  }
}

TYPED_TEST(TypedAccuracy, SineAndCosineStayAccurateNextToTheirZeros) {
  using T = TypeParam;
  for (const auto &[name, reference] : {std::pair("sin", &sinl), std::pair("cos", &cosl)}) {
    WorstError<T> worst(name, 2);
    for (auto *function : builds<T, T(T)>(name)) {
      for (const T quarters : samples<T>({0, 2e5})) {
        const auto x = static_cast<T>(std::round(quarters) * host::__pi / 2);
        worst.add(function(x), reference(x), x);
      }
    }
    worst.check();
  }
}

template <typename T> void checkNorm(const std::string &name, int count, int bound, auto call) {
  for (const bool reciprocal : {false, true}) {
    const std::string fullName = (reciprocal ? "r" : "") + name;
    WorstError<T> worst(fullName, bound - static_cast<int>(reciprocal));
    const auto calls = call(fullName);
    for (const auto &[x, y] : samplePairs<T>({-4, 4}, {-4, 4})) {
      const std::array<T, 5> values = {x, y, x / 3, y / 7, -x};
      Wide length = 0;
      for (int i = 0; i < count; ++i)
        length = hypotl(length, values[i]);
      for (const T got : calls(values.data()))
        worst.add(got, reciprocal ? 1 / length : length, x, y);
    }
    worst.check();
  }
}

/// From a name, makes a function that gives each build's result for some values.
template <typename T, typename Signature> auto callEach(auto apply) {
  return [apply](const std::string &name) {
    return [apply, functions = builds<T, Signature>(name)](const T *values) {
      return std::array{apply(functions[0], values), apply(functions[1], values)};
    };
  };
}

TYPED_TEST(TypedAccuracy, NormsNeitherOverflowNorUnderflowOnTheWay) {
  using T = TypeParam;
  const int bound = Bounds{3, 2}.of<T>();
  checkNorm<T>("norm3d", 3, bound,
               callEach<T, T(T, T, T)>([](auto *f, const T *v) { return f(v[0], v[1], v[2]); }));
  checkNorm<T>("norm4d", 4, bound, callEach<T, T(T, T, T, T)>([](auto *f, const T *v) {
                 return f(v[0], v[1], v[2], v[3]);
               }));
  checkNorm<T>("norm", 5, bound,
               callEach<T, T(int, const T *)>([](auto *f, const T *v) { return f(5, v); }));
}

TYPED_TEST(TypedAccuracy, BesselFunctionsOfAnyOrderStayClose) {
  using T = TypeParam;
  for (const auto &[name, reference] : {std::pair("jn", &jnl), std::pair("yn", &ynl)}) {
    // The error is absolute where the functions oscillate, and relative below that.
    WorstError<T> worst(name, Bounds{2, 128}.of<T>());
    const auto functions = builds<T, T(int, T)>(name);
    Sampler<T> sampler;
    for (const T x : samples<T>({-20, 200})) {
      const int n = sampler.integer(0, sampler.integer(0, 128));
      const Wide exact = reference(n, x);
      for (auto *function : functions)
        worst.add(function(n, x), {exact, std::fabs(x) > n || exact == 0 ? 1.0L : 0.0L}, n, x);
    }
    worst.check();
    EXPECT_TRUE(std::isnan(functions[0](-1, 1))) << name;
  }
}

struct Intrinsic {
  const char *name;
  Wide (*reference)(Wide);
  Range range;
  double (*bound)(double x);
};

const Intrinsic intrinsics[] = {
    {"fast_cos", cosl, {-100, 100}, [](double) { return 2.0; }},
    {"fast_exp", expl, {-105, 90}, [](double x) { return 2 + std::floor(std::fabs(1.173 * x)); }},
    {"fast_exp10", exp10l, {-46, 39}, [](double x) { return 2 + std::floor(std::fabs(2.97 * x)); }},
    {"fast_log", logl, {0, 4}, [](double) { return 3.0; }},
    {"fast_log10", log10l, {0, 4}, [](double) { return 3.0; }},
    {"fast_log2", log2l, {0, 4}, [](double) { return 2.0; }},
    {"fast_rsqrt", host::__rsqrt, {1e-37, 16}, [](double) { return 2.0; }},
    {"fast_sin", sinl, {-100, 100}, [](double) { return 2.0; }},
    {"fast_tan", tanl, {-100, 100}, [](double) { return 4.0; }},
    {"fast_tanh", tanhl, {-10, 10}, [](double) { return 2.0; }},
    {"rsqrt_rn", host::__rsqrt, {0, 16}, [](double) { return 0.0; }},
};

TEST(Accuracy, IntrinsicsStayWithinTheirBounds) {
  for (const Intrinsic &row : intrinsics) {
    for (auto *function : builds<float, float(float)>(row.name)) {
      for (const float x : samples<float>(row.range)) {
        const bool special = x == 0 || !std::isfinite(x);
        if (special || (x >= row.range.low && x <= row.range.high))
          ASSERT_LE(ulpError(function(x), row.reference(x)), row.bound(special ? 0 : x) + 0.5)
              << row.name << " of " << x;
      }
    }
  }
}

TEST(Accuracy, FastPowLosesNoMoreThanItsFormula) {
  for (auto *pow : builds<float, float(float, float)>("fast_pow")) {
    for (const auto &[x, y] : samplePairs<float>({-1, 3}, {-20, 20})) {
      const double size = std::fmin(std::fabs(y * std::log2(std::fabs(x))), 150);
      ASSERT_LE(ulpError(pow(x, y), powl(x, y)), 3.5 + 3 * size) << x << ", " << y;
    }
  }
}

TEST(Accuracy, FastSineOfAHugeAngleStaysInRange) {
  for (auto *sin : builds<float, float(float)>("fast_sin"))
    for (const float x : samples<float>({-1e9, 1e9}))
      ASSERT_TRUE(std::fabs(sin(x)) <= 1 || !std::isfinite(x)) << x;
}

} // namespace
} // namespace crosslane::test
