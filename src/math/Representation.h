// Functions that take numbers apart or put them together, and round at most once.
#pragma once

#include "Arithmetic.h"

namespace crosslane::math {

/// 2^n, which must be normal.
template <typename T> T powerOfTwo(int n) {
  return fromBits<T>(static_cast<Bits<T>>(n + exponentBias<T>) << fractionBits<T>);
}

template <typename T> struct Parts {
  T fraction; ///< Of magnitude from 1/2 to 1; or the number itself, if zero, infinite or NaN.
  int exponent;
};

template <typename T> Parts<T> split(T x) {
  const bool subnormal = abs(x) < smallestNormal<T>;
  const T normal = select(subnormal, x * powerOfTwo<T>(fractionBits<T>), x);
  const int exponent = static_cast<int>(toBits(abs(normal)) >> fractionBits<T>) -
                       (exponentBias<T> - 1) - select(subnormal, fractionBits<T>, 0);
  const T fraction =
      fromBits<T>((toBits(normal) & (signMask<T> | fractionMask<T>)) | toBits(T(0.5)));
  const bool ordinary = (x != 0) & isFinite(x);
  return {select(ordinary, fraction, x), select(ordinary, exponent, 0)};
}

template <typename T> T frexp(T x, int *exponent) {
  const Parts<T> parts = split(x);
  *exponent = parts.exponent;
  return parts.fraction;
}

template <typename T> T ldexp(T x, int n) {
  constexpr int limit = exponentBias<T> + 2 * fractionBits<T>;
  const auto [fraction, exponent] = split(x);
  const int total = clamp(exponent + clamp(n, -2 * limit, 2 * limit), -limit, limit);
  return fraction * powerOfTwo<T>(total >> 1) * powerOfTwo<T>(total - (total >> 1));
}

template <typename T> int ilogb(T x) {
  const int ofFinite = select(abs(x) > 0, split(x).exponent - 1, -__INT_MAX__ - 1);
  return select(abs(x) == infinity<T>, __INT_MAX__, ofFinite);
}

/// Limits x to [+0, 1]; NaN gives 0.
inline float saturate(float x) { return atMost(select(x > 0, x, 0.0F), 1.0F); }

} // namespace crosslane::math
