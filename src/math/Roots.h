// Reciprocal roots, and the lengths of vectors.
#pragma once

#include "Libclc.h"
#include "Pair.h"
#include "Representation.h"

namespace crosslane::math {

[[gnu::const]] float estimateRsqrt(float x) __asm__("crosslane.estimate.rsqrt");

// With y the estimate and e = 1 - x y^2, the root is y (1 - e)^(-1/2), a binomial series in e.
// Whatever the estimate cannot handle (zero, subnormal, infinite, negative) leaves e large or NaN,
// and in float it leaves y e at minus infinity or NaN.

inline float rsqrt(float x) {
  const float y = estimateRsqrt(x);
  const float e = mulAdd(-(x * y), y, 1.0F);
  float result = mulAdd(y * e, mulAdd(e, 3.0F / 8, 0.5F), y);
  if (rarely(!(y * e > -infinity<float>)))
    result = 1 / sqrt(x);
  return result;
}

inline double rsqrt(double x) {
  constexpr double series[] = {1.0 / 2, 3.0 / 8, 5.0 / 16, 35.0 / 128, 63.0 / 256};
  const double y = estimateRsqrt(static_cast<float>(x));
  const double e = mulAdd(-x, y * y, 1.0);
  double result = mulAdd(y * e, polynomial(e, series), y);
  if (rarely(!(abs(e) < 0x1.2p-10)))
    result = 1 / sqrt(x);
  return result;
}

/// As rsqrt, but with no branch: a subnormal may count as zero, as it does under fast math.
inline float fastRsqrt(float x) {
  const float y = estimateRsqrt(x);
  const float residual = mulAdd(-(x * y), y, 1.0F);
  const float e = select(residual < 1, residual, 1.0F); // Not NaN, so zero and infinity survive.
  return mulAdd(y * e, mulAdd(e, 3.0F / 8, 0.5F), y);
}

inline float nearestRsqrt(float x) { return static_cast<float>(1 / sqrt<double>(x)); }

inline double rcbrt(double x) {
  const double y = 1 / ::cbrt(x);
  const Pair<double> cube = exactProduct(x, y) * exactProduct(y, y);
  const double e = (1 - cube.high) - cube.low;
  return select(isFinite(e), mulAdd(y, e * (1.0 / 3), y), y);
}

/// A vector's length is sqrt(squares) / scale.
struct Length {
  Pair<double> squares;
  double scale;
  double largest; ///< The largest magnitude that is not NaN.
};

template <typename T> Length measure(int count, const T *values) {
  double largest = 0;
  for (int i = 0; i < count; ++i)
    largest = atLeast<double>(largest, abs(values[i]));
  // The square of a float is an exact double; that of a double needs care.
  const double scale =
      isFloat<T> ? 1
                 : select(largest > 0x1p400, 0x1p-600, select(largest < 0x1p-400, 0x1p700, 1.0));
  Pair<double> squares = {0, 0};
  for (int i = 0; i < count; ++i) {
    const double value = values[i] * scale;
    const Pair<double> square = exactProduct(value, value);
    const Pair<double> sum = exactSum(squares.high, square.high);
    squares = {sum.high, squares.low + (sum.low + square.low)};
  }
  return {squares, scale, largest};
}

template <typename T> T norm(int count, const T *values) {
  const auto [squares, scale, largest] = measure(count, values);
  const double root = sqrt(isFloat<T> ? squares.high : rounded(squares));
  return static_cast<T>(select(largest == infinity<double>, largest, root / scale));
}

template <typename T> T rnorm(int count, const T *values) {
  const auto [squares, scale, largest] = measure(count, values);
  double y = 1 / sqrt(squares.high);
  if constexpr (!isFloat<T>) {
    const Pair<double> unit = squares * y * y;
    const double e = (1 - unit.high) - unit.low;
    y = select(isFinite(e), mulAdd(y, e / 2, y), y);
  }
  return static_cast<T>(select(largest == infinity<double>, 0.0, y * scale));
}

template <typename T, typename... Rest> T normOf(T first, Rest... rest) {
  const T values[] = {first, rest...};
  return norm(1 + sizeof...(rest), values);
}

template <typename T, typename... Rest> T rnormOf(T first, Rest... rest) {
  const T values[] = {first, rest...};
  return rnorm(1 + sizeof...(rest), values);
}

} // namespace crosslane::math
