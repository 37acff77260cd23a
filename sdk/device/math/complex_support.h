// The helpers that Clang calls to multiply and divide _Complex values, and so std::complex ones.
// Each gives (a + bi) op (c + di), with the infinities of Annex G of the C standard.
#pragma once

#include "names.h"

#ifdef __CROSSLANE_DEVICE_PASS__
namespace __crosslane_complex {

// The direction of an infinite value: each infinite part becomes 1 and any other part 0.
template <typename _T> __CROSSLANE_DEVICE void __keep_direction(_T &__re, _T &__im) {
  __re = std::copysign(_T(__builtin_isinf(__re) != 0), __re);
  __im = std::copysign(_T(__builtin_isinf(__im) != 0), __im);
}

template <typename _T> __CROSSLANE_DEVICE bool __has_infinity(_T __re, _T __im) {
  return __builtin_isinf(__re) || __builtin_isinf(__im);
}

template <typename _T> __CROSSLANE_DEVICE void __prepare_factor(_T &__re, _T &__im) {
  if (__has_infinity(__re, __im))
    __keep_direction(__re, __im);
  __re = __builtin_isnan(__re) ? _T(0) : __re;
  __im = __builtin_isnan(__im) ? _T(0) : __im;
}

template <typename _T>
__CROSSLANE_DEVICE void __multiply(_T __a, _T __b, _T __c, _T __d, _T &__x, _T &__y) {
  __x = __a * __c - __b * __d;
  __y = __a * __d + __b * __c;
  if (!__builtin_isnan(__x) || !__builtin_isnan(__y) ||
      !(__has_infinity(__a, __b) || __has_infinity(__c, __d)))
    return;
  __prepare_factor(__a, __b);
  __prepare_factor(__c, __d);
  __x = _T(__builtin_inf()) * (__a * __c - __b * __d);
  __y = _T(__builtin_inf()) * (__a * __d + __b * __c);
}

template <typename _T>
__CROSSLANE_DEVICE void __divide(_T __a, _T __b, _T __c, _T __d, _T &__x, _T &__y) {
  if (__c == 0 && __d == 0) {
    __x = __a / __c;
    __y = __b / __c;
    return;
  }
  _T __factor = 1;
  if (__has_infinity(__c, __d)) {
    __keep_direction(__c, __d);
    __factor = 0;
  } else if (__has_infinity(__a, __b)) {
    __keep_direction(__a, __b);
    __factor = _T(__builtin_inf());
  }
  // The divisor is brought near 1, so that its square stays in range.
  int __exponent = 0;
  std::frexp(std::fmax(std::fabs(__c), std::fabs(__d)), &__exponent);
  __c = std::ldexp(__c, -__exponent);
  __d = std::ldexp(__d, -__exponent);
  const _T __norm = __c * __c + __d * __d;
  __x = std::ldexp(__factor * (__a * __c + __b * __d) / __norm, -__exponent);
  __y = std::ldexp(__factor * (__b * __c - __a * __d) / __norm, -__exponent);
}

} // namespace __crosslane_complex

#define __CROSSLANE_ROW(T, name, operation)                                                        \
  extern "C" __CROSSLANE_DEVICE _Complex T name(T __a, T __b, T __c, T __d) {                      \
    T __x, __y;                                                                                    \
    __crosslane_complex::operation(__a, __b, __c, __d, __x, __y);                                  \
    return __builtin_complex(__x, __y);                                                            \
  }
__CROSSLANE_ROW(float, __mulsc3, __multiply)
__CROSSLANE_ROW(double, __muldc3, __multiply)
__CROSSLANE_ROW(float, __divsc3, __divide)
__CROSSLANE_ROW(double, __divdc3, __divide)
#undef __CROSSLANE_ROW
#endif
