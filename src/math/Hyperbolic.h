// sinh, cosh and tanh: a polynomial near zero, where exponentials would cancel.
#pragma once

#include "Exponential.h"

namespace crosslane::math {

/// exp(x) / 2, which is finite for longer than exp(x).
template <typename T> T halfExp(T x) {
  const Pair<T> shifted = exactSum(x, -splitLn2<T>.high);
  return exp(Pair<T>{shifted.high, shifted.low - splitLn2<T>.low});
}

template <typename T> T cosh(T x) {
  const T half = halfExp(abs(x));
  return half + T(0.25) / half;
}

template <typename T> T sinh(T x) {
  const T small = mulAdd(x * (x * x), polynomial(x * x, sinhTerms<T>), x);
  const T half = halfExp(abs(x));
  return select(abs(x) < 1, small, copysign(half - T(0.25) / half, x));
}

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
