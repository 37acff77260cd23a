// The error function, the normal distribution, and their inverses.
#pragma once

#include "Logarithm.h"

namespace crosslane::math {

template <typename T> T erf(T x) {
  const T size = atMost(abs(x), perType<T>(4, 6));
  const T small = mulAdd(size, polynomial(size * size, erfTerms<T>), size);
  const T large = 1 - normalExp2<T>(polynomial(size - 1, erfTailTerms<T>));
  return copysign(select(size < 1, small, large), x);
}

/// exp(x^2) erfc(x), by the change of variable of Shepherd and Laframboise (1981).
template <typename T> T positiveErfcx(T x) {
  const T limited = atMost<T>(x, 0x1p60);
  const T u = limited / (limited + 3);
  return mulAdd<T>(u, polynomial(mulAdd<T>(u, 2, -1), erfcxTerms<T>), 0.5) / (x + T(0.5));
}

template <typename T> T erfcx(T x) {
  const T ofSize = positiveErfcx(abs(x));
  return select(x < 0, 2 * exp(exactProduct(x, x)) - ofSize, ofSize);
}

template <typename T> T erfc(T x) {
  const T tail = positiveErfcx(abs(x)) * exp(exactProduct(x, -x));
  return select(x < 0, 2 - tail, tail);
}

template <typename T> T normcdf(T x) {
  const T tail = positiveErfcx(abs(x) * T(sqrt2 / 2)) / 2 * exp(exactProduct(x, -x / 2));
  return select(x > 0, 1 - tail, tail);
}

[[gnu::noinline, gnu::const]] inline double erfinvTailRatio(double w) {
  if (w < 16)
    return sqrt(w) * polynomial(log(w / 10), erfinvNearTailTerms);
  if (w < 64)
    return sqrt(w) * polynomial(log(w / 32), erfinvFarTailTerms);
  return select(isFinite(w), sqrt(w) * polynomial(log(w / 256), erfinvLastTailTerms), w);
}

/// erfinv(x), given 1 - x^2 as well. The variable w is that of Giles (2010).
template <typename T> T erfinv(T x, T complement) {
  const T w = -log(complement);
  // In float, the polynomial's roundings alone would pass the bound.
  double ratio = polynomial(w - 3.0, erfinvTerms<T>);
  if (rarely(w > 6))
    ratio = erfinvTailRatio(w);
  return static_cast<T>(x * ratio);
}

template <typename T> T erfinv(T x) { return erfinv(x, fma<T>(-x, x, 1)); }
template <typename T> T erfcinv(T y) { return erfinv(1 - y, y * (2 - y)); }
template <typename T> T normcdfinv(T p) { return 0 - T(sqrt2) * erfcinv(2 * p); }

} // namespace crosslane::math
