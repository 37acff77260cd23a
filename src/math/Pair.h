// Numbers of about twice the precision, as an unevaluated sum (Dekker, 1971).
#pragma once

#include "Arithmetic.h"

namespace crosslane::math {

template <typename T> struct Pair {
  T high;
  T low;
};

/// A constant whose high part is `high`, rounded to T.
template <typename T> constexpr Pair<T> splitConstant(double high, double low) {
  return {static_cast<T>(high), static_cast<T>(high - static_cast<T>(high) + low)};
}

// The high parts of these are short, so their product with any exponent is exact.
template <typename T>
constexpr Pair<T> splitLn2 = {perType<T>(0x1.62e4p-1, 0x1.62e42fefa38p-1),
                              perType<T>(1.4286068203094173e-6, 5.497923018708371e-14)};
template <typename T>
constexpr Pair<T> splitLog10Of2 = {perType<T>(0x1.344p-2, 0x1.34413509f78p-2),
                                   perType<T>(4.605038981195214e-6, 2.8363394551044964e-14)};

/// The exact sum, if `large` is zero or not smaller than `small`.
template <typename T> Pair<T> orderedSum(T large, T small) {
  const T sum = large + small;
  return {sum, small - (sum - large)};
}

template <typename T> Pair<T> exactSum(T x, T y) {
  const T sum = x + y;
  const T fromY = sum - x;
  return {sum, (x - (sum - fromY)) + (y - fromY)};
}

template <typename T> Pair<T> exactProduct(T x, T y) {
  const T product = x * y;
  return {product, fma(x, y, -product)};
}

template <typename T> Pair<T> operator*(Pair<T> x, T y) {
  const Pair<T> product = exactProduct(x.high, y);
  return {product.high, mulAdd(x.low, y, product.low)};
}

template <typename T> Pair<T> operator*(Pair<T> x, Pair<T> y) {
  const Pair<T> product = x * y.high;
  return {product.high, mulAdd(x.high, y.low, product.low)};
}

template <typename T> Pair<T> operator/(Pair<T> x, Pair<T> y) {
  const T inverse = 1 / y.high;
  const T quotient = x.high * inverse;
  const T residual = mulAdd(-quotient, y.low, fma(-quotient, y.high, x.high) + x.low);
  return {quotient, residual * inverse};
}

template <typename T> Pair<T> select(bool condition, Pair<T> ifTrue, Pair<T> ifFalse) {
  return {select(condition, ifTrue.high, ifFalse.high), select(condition, ifTrue.low, ifFalse.low)};
}

template <typename T> T rounded(Pair<T> x) { return x.high + x.low; }

} // namespace crosslane::math
