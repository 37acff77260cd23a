// The device's C++ overloads in namespace std: float, integer and mixed arguments.
//
// Clang lets device code call the constexpr overloads of <cmath>, unless a device overload came
// first. Those of fabs, fmin, fmax, copysign, isnan and its kin are right as they are. The others
// name the host's library and ignore fast math, so ours go first where they can.
#pragma once
#pragma clang system_header // Elsewhere, going first is an error.

#include "c_functions.h"

#ifdef _GLIBCXX_CMATH
#define __CROSSLANE_FLOAT_OVERLOAD __CROSSLANE_DEVICE_DEFAULT
#else
#define __CROSSLANE_FLOAT_OVERLOAD __CROSSLANE_DEVICE
#endif

template <bool, typename _Result = double> struct __crosslane_math_result {};
template <typename _Result> struct __crosslane_math_result<true, _Result> {
  typedef _Result type;
};

template <typename _X, typename _Y, typename _Z = int>
using __crosslane_promoted =
    typename __crosslane_math_result<__is_arithmetic(_X) && __is_arithmetic(_Y) &&
                                     __is_arithmetic(_Z)>::type;

#define __CROSSLANE_INTEGER_OVERLOAD(Result)                                                       \
  template <typename _X>                                                                           \
  __CROSSLANE_DEVICE typename __crosslane_math_result<__is_integral(_X), Result>::type

namespace std {

#define __CROSSLANE_UNARY_OVERLOADS(FloatResult, DoubleResult, name)                               \
  __CROSSLANE_FLOAT_OVERLOAD FloatResult name(float __x) { return ::name##f(__x); }                \
  __CROSSLANE_INTEGER_OVERLOAD(DoubleResult) name(_X __x) { return ::name(double(__x)); }

#define __CROSSLANE_ROW(name) __CROSSLANE_UNARY_OVERLOADS(float, double, name)
__CROSSLANE_UNARY_MATH(__CROSSLANE_ROW)
__CROSSLANE_UNARY_FAST_MATH(__CROSSLANE_ROW)
__CROSSLANE_UNARY_BUILTIN_MATH(__CROSSLANE_ROW)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(Result, name, rounding) __CROSSLANE_UNARY_OVERLOADS(Result, Result, name)
__CROSSLANE_INTEGER_ROUNDING_MATH(__CROSSLANE_ROW)
#undef __CROSSLANE_ROW

__CROSSLANE_UNARY_OVERLOADS(int, int, ilogb)

#define __CROSSLANE_MIXED_OVERLOAD(name)                                                           \
  template <typename _X, typename _Y>                                                              \
  __CROSSLANE_DEVICE __crosslane_promoted<_X, _Y> name(_X __x, _Y __y) {                           \
    return ::name(double(__x), double(__y));                                                       \
  }
__CROSSLANE_MIXED_OVERLOAD(copysign)
__CROSSLANE_MIXED_OVERLOAD(fmax)
__CROSSLANE_MIXED_OVERLOAD(fmin)

#define __CROSSLANE_ROW(name)                                                                      \
  __CROSSLANE_FLOAT_OVERLOAD float name(float __x, float __y) { return ::name##f(__x, __y); }      \
  __CROSSLANE_MIXED_OVERLOAD(name)
__CROSSLANE_BINARY_MATH(__CROSSLANE_ROW)
__CROSSLANE_ROW(pow)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(name, Exponent)                                                            \
  __CROSSLANE_FLOAT_OVERLOAD float name(float __x, Exponent __n) { return ::name##f(__x, __n); }   \
  __CROSSLANE_INTEGER_OVERLOAD(double) name(_X __x, Exponent __n) {                                \
    return ::name(double(__x), __n);                                                               \
  }
__CROSSLANE_EXPONENT_MATH(__CROSSLANE_ROW)
#undef __CROSSLANE_ROW

__CROSSLANE_FLOAT_OVERLOAD float fma(float __x, float __y, float __z) {
  return ::fmaf(__x, __y, __z);
}
template <typename _X, typename _Y, typename _Z>
__CROSSLANE_DEVICE __crosslane_promoted<_X, _Y, _Z> fma(_X __x, _Y __y, _Z __z) {
  return ::fma(double(__x), double(__y), double(__z));
}
__CROSSLANE_DEVICE float modf(float __x, float *__whole) { return ::modff(__x, __whole); }
__CROSSLANE_DEVICE float remquo(float __x, float __y, int *__quotient) {
  return ::remquof(__x, __y, __quotient);
}
__CROSSLANE_DEVICE long abs(long __x) { return ::labs(__x); }
__CROSSLANE_DEVICE long long abs(long long __x) { return ::llabs(__x); }

} // namespace std

#undef __CROSSLANE_MIXED_OVERLOAD
#undef __CROSSLANE_UNARY_OVERLOADS
#undef __CROSSLANE_INTEGER_OVERLOAD
#undef __CROSSLANE_FLOAT_OVERLOAD
