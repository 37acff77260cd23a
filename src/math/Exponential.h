// exp, exp2, exp10 and tanh. Each splits its result as 2^n p, with p near 1 from a polynomial.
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

  /// x - n unit, of which the high part is exact.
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

template <typename T, typename Terms> T exp2NearZero(T r, const Terms &terms) {
  return mulAdd<T>(polynomial(r, terms), r, 1);
}

/// 2^x for a result that is known to be normal.
template <typename T, typename Terms> T normalExp2(T x, const Terms &terms) {
  const auto n = Exponent<T>::nearest(x);
  return exp2NearZero(x - n.value(), terms) * n.power();
}

template <typename T, typename Terms> T exp2(T x, const Terms &terms) {
  x = clampPower(x, 1);
  const auto n = Exponent<T>::nearest(x);
  return n.scale(exp2NearZero(x - n.value(), terms));
}

template <typename T> T exp2(T x) { return exp2(x, exp2Terms<T>); }

template <typename T> T exp10(T x) {
  x = clampPower(x, log2Of10);
  const auto n = Exponent<T>::nearest(x, log2Of10);
  const T r = n.subtractFrom(x, splitLog10Of2<T>);
  return n.scale(mulAdd<T>(polynomial(r, exp10Terms<T>), r, 1));
}

inline float fastPower(float x, double log2OfBase) {
  x = clampPower(x, log2OfBase);
  const auto factor = static_cast<float>(log2OfBase);
  const auto n = Exponent<float>::nearest(x, factor);
  return n.scale(exp2NearZero(mulAdd(x, factor, -n.value()), fastExp2Terms));
}

inline float fastExp(float x) { return fastPower(x, log2OfE); }
inline float fastExp10(float x) { return fastPower(x, log2Of10); }

template <typename T> T tanh(T x) {
  const T size = atMost(abs(x), perType<T>(10, 20));
  const T z = size * size;
  const T small = mulAdd(size * z, polynomial(z, tanhTerms<T>), size);

  const auto n = Exponent<T>::nearest(size + size, log2OfE);
  const T p = expNearZero(n.subtractFrom(size + size, splitLn2<T>));
  const T large = 1 - 2 / mulAdd<T>(p, n.power(), 1);
  return copysign(select(size < T(0.625), small, large), x);
}

} // namespace crosslane::math
