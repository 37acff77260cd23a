// Calls the math library's bitcode, compiled for the host, and judges what it returns.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <limits>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace crosslane::test {

using Wide = long double;

template <typename T> constexpr const char *suffix = sizeof(T) == sizeof(float) ? "f32" : "f64";

/// The function crosslane.math.NAME for T, from each build of the library.
template <typename T, typename Signature> std::vector<Signature *> builds(const std::string &name) {
  const std::string symbol = "crosslane.math." + name + "." + suffix<T>;
  std::vector<Signature *> functions;
  for (const char *path : {MATH_BUILDS "/native.so", MATH_BUILDS "/baseline.so"}) {
    void *library = dlopen(path, RTLD_NOW);
    void *function = library != nullptr ? dlsym(library, symbol.c_str()) : nullptr;
    if (function == nullptr)
      throw std::runtime_error(dlerror());
    functions.push_back(reinterpret_cast<Signature *>(function));
  }
  return functions;
}

/// Where a function does its everyday work.
struct Range {
  double low;
  double high;
};

/// Numbers where functions change their behaviour, with both signs and both neighbours.
template <typename T> std::vector<T> specialValues() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> values = {Limits::quiet_NaN()};
  for (const T value :
       {T(0), Limits::min(), T(0.5), T(1), T(2), T(3), T(10), 1 / Limits::epsilon(), Limits::max()})
    for (const T near :
         {value, std::nextafter(value, T(0)), std::nextafter(value, Limits::infinity())})
      values.insert(values.end(), {near, -near});
  return values;
}

/// Seeded arguments: from a range, of any magnitude, and close to multiples of a half.
template <typename T> class Sampler {
public:
  T operator()(Range range) {
    const T inRange = static_cast<T>(uniform(range.low, range.high));
    switch (engine() % 8) {
    case 0:
      return anyMagnitude();
    case 1:
      return std::ldexp(inRange, integer(-30, 45));
    case 2:
      return std::round(2 * inRange) / 2 + std::ldexp(inRange, integer(-Limits::digits - 8, 0));
    case 3:
      return std::ldexp(inRange, integer(-8, 0));
    default:
      return inRange;
    }
  }

  T anyMagnitude() {
    return std::ldexp(static_cast<T>(uniform(-2, 2)),
                      integer(Limits::min_exponent - Limits::digits, Limits::max_exponent - 1));
  }

  int integer(int low, int high) { return low + static_cast<int>(engine() % (high - low + 1)); }

private:
  using Limits = std::numeric_limits<T>;
  Wide uniform(Wide low, Wide high) { return low + (high - low) * (engine() * 0x1p-64L); }
  std::mt19937_64 engine{7}; // NOLINT(bugprone-random-generator-seed): failures must repeat.
};

inline int sampleCount() {
  const char *text = std::getenv("CROSSLANE_MATH_SAMPLES");
  return text != nullptr ? std::stoi(text) : 10000;
}

template <typename T> std::vector<T> samples(Range range) {
  std::vector<T> values = specialValues<T>();
  Sampler<T> sampler;
  for (int i = sampleCount(); i > 0; --i)
    values.push_back(sampler(range));
  return values;
}

template <typename T> std::vector<std::pair<T, T>> samplePairs(Range first, Range second) {
  std::vector<std::pair<T, T>> pairs;
  const std::vector<T> specials = specialValues<T>();
  for (const T x : specials)
    for (const T y : specials)
      pairs.emplace_back(x, y);
  Sampler<T> sampler;
  for (int i = sampleCount(); i > 0; --i) {
    const T x = sampler(first);
    pairs.emplace_back(x, sampler(second));
  }
  return pairs;
}

template <typename T> bool identical(T x, T y) {
  return std::isnan(x) ? std::isnan(y) : x == y && std::signbit(x) == std::signbit(y);
}

struct Reference {
  Reference(Wide exact, Wide leastSize = 0) : exact(exact), leastSize(leastSize) {}
  Wide exact;
  Wide leastSize; ///< If not 0, the error of a smaller result counts in ulps of this.
};

/// The error in units in the last place. A wrong NaN, infinity or sign of zero is infinite.
template <typename T> double ulpError(T got, Reference reference) {
  using Limits = std::numeric_limits<T>;
  const auto [exact, leastSize] = reference;
  if (identical(got, static_cast<T>(exact)) && !std::isfinite(got))
    return 0;
  const bool wrongSign = leastSize == 0 && std::signbit(got) != std::signbit(exact);
  if (std::isnan(got) || !std::isfinite(exact) || wrongSign)
    return INFINITY;
  const Wide value =
      std::isinf(got) ? std::ldexp(std::copysign(1.0L, got), Limits::max_exponent) : got;
  const int exponent = std::ilogb(std::max({std::fabs(exact), leastSize, Wide{Limits::min()}}));
  return static_cast<double>(std::ldexp(std::fabs(value - exact), Limits::digits - 1 - exponent));
}

/// Tracks a function's worst error; then prints it, and expects it within the bound.
template <typename T> class WorstError {
public:
  /// As in CUDA's tables, the bound counts from the correctly rounded result.
  WorstError(std::string name, int bound) : name(std::move(name)), bound(bound) {}

  template <typename... Arguments> void add(T got, Reference reference, Arguments... arguments) {
    const double error = ulpError(got, reference);
    if (error <= worst)
      return;
    worst = error;
    std::ostringstream text;
    text.precision(std::numeric_limits<T>::max_digits10);
    ((text << arguments << ' '), ...) << "gives " << got << ", not " << reference.exact;
    where = text.str();
  }

  void check() const {
    std::printf("%s.%s: %.2f ulp\n", name.c_str(), suffix<T>, worst);
    EXPECT_LE(worst, bound + 0.5) << name << '.' << suffix<T> << " of " << where;
  }

private:
  std::string name;
  int bound;
  double worst = 0;
  std::string where;
};

} // namespace crosslane::test
