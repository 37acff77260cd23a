// The functions that we take from libclc, mended where it departs from C.
#pragma once

#include "Arithmetic.h"

// In the global namespace, C++ mangles these as OpenCL does.
#define DECLARE(T)                                                                                 \
  T acos(T);                                                                                       \
  T acosh(T);                                                                                      \
  T asin(T);                                                                                       \
  T asinh(T);                                                                                      \
  T atan(T);                                                                                       \
  T atan2(T, T);                                                                                   \
  T atanh(T);                                                                                      \
  T cbrt(T);                                                                                       \
  T fdim(T, T);                                                                                    \
  T logb(T);                                                                                       \
  T modf(T, T *);                                                                                  \
  T nextafter(T, T);
DECLARE(float)
DECLARE(double)
#undef DECLARE

// The float forms of these miss CUDA's bounds or take a subnormal for zero, so double serves both.
double fmod(double, double);
double lgamma(double);
double remainder(double, double);
double remquo(double, double, int *);

// For huge arguments only.
double cos(double);
double sin(double);
double tan(double);

namespace crosslane::math {

// libclc loses the sign of zero in these.
template <typename T> T asin(T x) { return copysign(::asin(x), x); }
template <typename T> T atan(T x) { return copysign(::atan(x), x); }

[[gnu::noinline, gnu::const]] inline double longFmod(double x, double y) { return ::fmod(x, y); }

/// Spares libclc's loop while T holds the quotient, which rounding can only make one too large.
template <typename T> T fmod(T x, T y) {
  const T quotient = trunc(abs(x) / abs(y));
  const T rest = fma(-quotient, abs(y), abs(x));
  T result = copysign(select(rest < 0, rest + abs(y), rest), x);
  if (rarely(isNan(rest) | (quotient > Bits<T>{1} << fractionBits<T>)))
    result = static_cast<T>(longFmod(x, y));
  return result;
}

} // namespace crosslane::math
