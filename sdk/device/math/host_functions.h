// Host forms of the functions that CUDA adds to C. Programs check their kernels against these, so
// they are computed in long double, for accuracy before speed.
#pragma once

#include <math.h>

namespace __crosslane_host {

typedef long double __wide;

constexpr __wide __pi = 3.14159265358979323846264338327950288L;
constexpr __wide __sqrt_pi = 1.77245385090551602729816748334114518L;
constexpr __wide __sqrt_2 = 1.41421356237309504880168872420969808L;

inline __wide __rsqrt(__wide __x) { return 1 / ::sqrtl(__x); }
inline __wide __rcbrt(__wide __x) { return 1 / ::cbrtl(__x); }

inline __wide __sinpi(__wide __x) {
  const __wide __turn = ::remainderl(__x, 2);
  const __wide __size = ::fabsl(__turn);
  const __wide __sine = ::sinl(__pi * ::fminl(__size, 1 - __size));
  return ::copysignl(__sine, __sine == 0 ? __x : __turn);
}

inline __wide __cospi(__wide __x) { return ::sinl(__pi * (0.5L - ::fabsl(::remainderl(__x, 2)))); }

inline __wide __erfcx(__wide __x) {
  if (__x < -107)
    return __builtin_infl();
  if (!(__x > 10)) {
    const __wide __square = __x * __x;
    return ::expl(__square) * (1 + ::fmal(__x, __x, -__square)) * ::erfcl(__x);
  }
  __wide __fraction = __x; // Laplace's continued fraction.
  for (int __k = 20; __k > 0; --__k)
    __fraction = __x + __k / (2 * __fraction);
  return 1 / (__sqrt_pi * __fraction);
}

// Solves erf(x) = y for |y| <= 1/2 by Newton's method.
inline __wide __central_erfinv(__wide __y) {
  __wide __x = __y * __sqrt_pi / 2;
  for (int __step = 0; __step < 5 && __y != 0; ++__step)
    __x -= (::erfl(__x) - __y) * ::expl(__x * __x) * __sqrt_pi / 2;
  return __x;
}

// Solves log(erfc(x)) = log(y) for y <= 1/2 by Newton's method.
inline __wide __tail_erfcinv(__wide __y) {
  if (__y == 0)
    return __builtin_infl();
  __wide __x = ::sqrtl(-::logl(__y));
  for (int __step = 0; __step < 7; ++__step)
    __x += ::logl(::erfcl(__x) / __y) * __erfcx(__x) * __sqrt_pi / 2;
  return __x;
}

inline __wide __erfinv(__wide __y) {
  const __wide __size = ::fabsl(__y);
  return __size <= 0.5L ? __central_erfinv(__y) : ::copysignl(__tail_erfcinv(1 - __size), __y);
}

inline __wide __erfcinv(__wide __y) { return __y < 0.5L ? __tail_erfcinv(__y) : __erfinv(1 - __y); }
inline __wide __normcdf(__wide __x) { return ::erfcl(-__x / __sqrt_2) / 2; }
inline __wide __normcdfinv(__wide __p) { return 0 - __sqrt_2 * __erfcinv(2 * __p); }

} // namespace __crosslane_host

// These are templates so that they yield to functions of the same name: programs define their own
// `rsqrtf`, and glibc has gained `sinpi`.
#ifdef __CUDA__
#define __CROSSLANE_ROW(name)                                                                      \
  template <int = 0> float name##f(float __x) { return float(__crosslane_host::__##name(__x)); }   \
  template <int = 0> double name(double __x) { return double(__crosslane_host::__##name(__x)); }
__CROSSLANE_ROW(cospi)
__CROSSLANE_ROW(erfcinv)
__CROSSLANE_ROW(erfcx)
__CROSSLANE_ROW(erfinv)
__CROSSLANE_ROW(normcdf)
__CROSSLANE_ROW(normcdfinv)
__CROSSLANE_ROW(rcbrt)
__CROSSLANE_ROW(rsqrt)
__CROSSLANE_ROW(sinpi)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(T, f)                                                                      \
  template <int = 0> void sincospi##f(T __x, T *__sine, T *__cosine) {                             \
    *__sine = sinpi##f(__x);                                                                       \
    *__cosine = cospi##f(__x);                                                                     \
  }
__CROSSLANE_ROW(float, f)
__CROSSLANE_ROW(double, )
#undef __CROSSLANE_ROW
#endif
