// The exponentials. Each splits its result as 2^n p, with p near 1 from a polynomial.
#pragma once

#include "Coefficients.h"
#include "Pair.h"

namespace crosslane::math {

/// The integer nearest to a value, ready to become a power of two.
template <typename T> class Exponent {
public:
  static Exponent nearest(T x) { return Exponent(x + offset); }
  static Exponent nearest(T x, T factor) { return Exponent(mulAdd(x, factor, offset)); }

  [[nodiscard]] T value() const { return shifted - offset; }

  /// x - n unit.
  [[nodiscard]] T subtractFrom(T x, Pair<T> unit) const {
    return mulAdd(value(), -unit.low, mulAdd(value(), -unit.high, x));
  }

  /// p 2^n. Two factors let the product overflow or become subnormal by itself.
  [[nodiscard]] T scale(T p) const {
    const Bits<T> half = toBits(shifted) >> 1 << fractionBits<T>;
    return p * fromBits<T>(half) * fromBits<T>((toBits(shifted) << fractionBits<T>)-half);
  }

  /// 2^n, which must be normal.
  [[nodiscard]] T power() const {
    return fromBits<T>((toBits(shifted) - exponentBias<T>) << fractionBits<T>);
  }

private:
  static constexpr T offset = shifter<T> + 2 * exponentBias<T>; // A bias for each factor.
  explicit Exponent(T shifted) : shifted(shifted) {}
  T shifted;
};

/// Just beyond these, 2^x is zero or infinite.
template <typename T> constexpr double lowestExponent = -exponentBias<T> - fractionBits<T> - 2;
template <typename T> constexpr double highestExponent = exponentBias<T> + 2;

/// Limits x to where base^x, with log2(base) given, still depends on it.
template <typename T> T clampPower(T x, double log2OfBase) {
  return clamp<T>(x, lowestExponent<T> / log2OfBase, highestExponent<T> / log2OfBase);
}

template <typename T> T expNearZero(T r) {
  return mulAdd<T>(mulAdd<T>(polynomial(r, expTerms<T>), r, 1), r, 1);
}

template <typename T> T exp(T x) {
  x = clampPower(x, log2OfE);
  const auto n = Exponent<T>::nearest(x, log2OfE);
  return n.scale(expNearZero(n.subtractFrom(x, splitLn2<T>)));
}

/// The exponential of an argument that one number cannot hold precisely enough.
template <typename T> T exp(Pair<T> x) {
  const T limited = clampPower(x.high, log2OfE);
  const auto n = Exponent<T>::nearest(limited, log2OfE);
  const T high = mulAdd(n.value(), -splitLn2<T>.high, limited);
  const T low = mulAdd(n.value(), -splitLn2<T>.low, select<T>(limited == x.high, x.low, 0));
  const T r = high + low;
  return n.scale(1 + (high + mulAdd(r * r, polynomial(r, expTerms<T>), low)));
}

template <typename T> T expm1(T x) {
  const T limited = clamp(x, perType<T>(-18, -38), perType<T>(88.8, 709.8));
  const auto n = Exponent<T>::nearest(limited, log2OfE);
  const T high = mulAdd(n.value(), -splitLn2<T>.high, limited);
  const T low = n.value() * -splitLn2<T>.low;
  const T r = high + low;
  const T rest = mulAdd(r * r, polynomial(r, expm1Terms<T>), low);

  // Half of 2^n (1 + high + rest) - 1, as 2^n itself may overflow.
  const T half = n.scale(0.5);
  const Pair<T> sum = exactSum(half - T(0.5), half * high);
  return select(abs(x) < T(0x1p-60), x, 2 * (sum.high + mulAdd(half, rest, sum.low)));
}

/// 2^x to the accuracy of `Precision`, for a result that is known to be a normal T.
template <typename Precision, typename T> T normalExp2(T x) {
  const auto n = Exponent<T>::nearest(x);
  const T r = x - n.value();
  return mulAdd<T>(polynomial(r, exp2Terms<Precision>), r, 1) * n.power();
}

template <typename T> T exp2(T x) {
  x = clampPower(x, 1);
  const auto n = Exponent<T>::nearest(x);
  const T r = x - n.value();
  return n.scale(mulAdd<T>(polynomial(r, exp2Terms<T>), r, 1));
}

template <typename T> T exp10(T x) {
  x = clampPower(x, log2Of10);
  const auto n = Exponent<T>::nearest(x, log2Of10);
  const T r = n.subtractFrom(x, splitLog10Of2<T>);
  return n.scale(mulAdd<T>(polynomial(r, exp10Terms<T>), r, 1));
}

} // namespace crosslane::math
