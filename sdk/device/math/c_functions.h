// The device's math functions under their C names: `expf(float)` and `exp(double)`.
#pragma once

#include "../qualifiers.h"
#include "table.h"

#define __CROSSLANE_MATH(name, ...) __asm__("crosslane.math." name) __attribute__((__VA_ARGS__))
#define __CROSSLANE_F32(name) __CROSSLANE_MATH(#name ".f32", device, const)
#define __CROSSLANE_F64(name) __CROSSLANE_MATH(#name ".f64", device, const)
#define __CROSSLANE_F32_WITH_POINTER(name) __CROSSLANE_MATH(#name ".f32", device)
#define __CROSSLANE_F64_WITH_POINTER(name) __CROSSLANE_MATH(#name ".f64", device)

#ifdef __CROSSLANE_FAST_MATH__
#define __CROSSLANE_F32_OR_FAST(name) __CROSSLANE_F32(fast_##name)
#define __CROSSLANE_F32_OR_FAST_WITH_POINTER(name) __CROSSLANE_F32_WITH_POINTER(fast_##name)
#else
#define __CROSSLANE_F32_OR_FAST __CROSSLANE_F32
#define __CROSSLANE_F32_OR_FAST_WITH_POINTER __CROSSLANE_F32_WITH_POINTER
#endif

#define __CROSSLANE_ROW(name)                                                                      \
  float name##f(float) __CROSSLANE_F32(name);                                                      \
  double name(double) __CROSSLANE_F64(name);
__CROSSLANE_UNARY_MATH(__CROSSLANE_ROW)
__CROSSLANE_UNARY_EXTRA_MATH(__CROSSLANE_ROW)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(name)                                                                      \
  float name##f(float) __CROSSLANE_F32_OR_FAST(name);                                              \
  double name(double) __CROSSLANE_F64(name);
__CROSSLANE_UNARY_FAST_MATH(__CROSSLANE_ROW)
__CROSSLANE_ROW(exp10)
__CROSSLANE_ROW(rsqrt)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(name)                                                                      \
  float name##f(float, float) __CROSSLANE_F32(name);                                               \
  double name(double, double) __CROSSLANE_F64(name);
__CROSSLANE_BINARY_MATH(__CROSSLANE_ROW)
__CROSSLANE_ROW(rhypot)
#undef __CROSSLANE_ROW

float powf(float, float) __CROSSLANE_F32_OR_FAST(pow);
double pow(double, double) __CROSSLANE_F64(pow);
float fdividef(float, float) __CROSSLANE_F32_OR_FAST(divide);
double fdivide(double, double) __CROSSLANE_F64(divide);
void sincosf(float, float *, float *) __CROSSLANE_F32_OR_FAST_WITH_POINTER(sincos);
void sincos(double, double *, double *) __CROSSLANE_F64_WITH_POINTER(sincos);

// The remaining shapes of the library.
#define __CROSSLANE_ROW(T, f, PURE, WITH_POINTER)                                                  \
  int ilogb##f(T) PURE(ilogb);                                                                     \
  T ldexp##f(T, int) PURE(ldexp);                                                                  \
  T scalbn##f(T, int) PURE(scalbn);                                                                \
  T jn##f(int, T) PURE(jn);                                                                        \
  T yn##f(int, T) PURE(yn);                                                                        \
  T norm3d##f(T, T, T) PURE(norm3d);                                                               \
  T rnorm3d##f(T, T, T) PURE(rnorm3d);                                                             \
  T norm4d##f(T, T, T, T) PURE(norm4d);                                                            \
  T rnorm4d##f(T, T, T, T) PURE(rnorm4d);                                                          \
  T norm##f(int, const T *) WITH_POINTER(norm);                                                    \
  T rnorm##f(int, const T *) WITH_POINTER(rnorm);                                                  \
  T frexp##f(T, int *) WITH_POINTER(frexp);                                                        \
  T modf##f(T, T *) WITH_POINTER(modf);                                                            \
  T remquo##f(T, T, int *) WITH_POINTER(remquo);                                                   \
  void sincospi##f(T, T *, T *) WITH_POINTER(sincospi);
__CROSSLANE_ROW(float, f, __CROSSLANE_F32, __CROSSLANE_F32_WITH_POINTER)
__CROSSLANE_ROW(double, , __CROSSLANE_F64, __CROSSLANE_F64_WITH_POINTER)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(name)                                                                      \
  __CROSSLANE_DEVICE float name##f(float __x) { return __builtin_elementwise_##name(__x); }        \
  __CROSSLANE_DEVICE double name(double __x) { return __builtin_elementwise_##name(__x); }
__CROSSLANE_UNARY_BUILTIN_MATH(__CROSSLANE_ROW)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(Result, name, rounding)                                                    \
  __CROSSLANE_DEVICE Result name##f(float __x) { return static_cast<Result>(rounding##f(__x)); }   \
  __CROSSLANE_DEVICE Result name(double __x) { return static_cast<Result>(rounding(__x)); }
__CROSSLANE_INTEGER_ROUNDING_MATH(__CROSSLANE_ROW)
#undef __CROSSLANE_ROW

// The remaining shapes that need no library function of their own.
#define __CROSSLANE_ROW(T, f)                                                                      \
  __CROSSLANE_DEVICE constexpr T fabs##f(T __x) { return __builtin_fabs##f(__x); }                 \
  __CROSSLANE_DEVICE constexpr T fmin##f(T __x, T __y) { return __builtin_fmin##f(__x, __y); }     \
  __CROSSLANE_DEVICE constexpr T fmax##f(T __x, T __y) { return __builtin_fmax##f(__x, __y); }     \
  __CROSSLANE_DEVICE constexpr T copysign##f(T __x, T __y) {                                       \
    return __builtin_copysign##f(__x, __y);                                                        \
  }                                                                                                \
  __CROSSLANE_DEVICE T fma##f(T __x, T __y, T __z) {                                               \
    return __builtin_elementwise_fma(__x, __y, __z);                                               \
  }                                                                                                \
  __CROSSLANE_DEVICE T nan##f(const char *) { return __builtin_nan##f(""); }                       \
  __CROSSLANE_DEVICE T scalbln##f(T __x, long __n) {                                               \
    const long __limit = __INT_MAX__;                                                              \
    return ldexp##f(__x, int(__n < -__limit ? -__limit : __n > __limit ? __limit : __n));          \
  }                                                                                                \
  __CROSSLANE_DEVICE int __finite##f(T __x) { return __builtin_isfinite(__x); }                    \
  __CROSSLANE_DEVICE int __isinf##f(T __x) { return __builtin_isinf(__x); }                        \
  __CROSSLANE_DEVICE int __isnan##f(T __x) { return __builtin_isnan(__x); }                        \
  __CROSSLANE_DEVICE int __signbit##f(T __x) { return __builtin_signbit(__x); }
__CROSSLANE_ROW(float, f)
__CROSSLANE_ROW(double, )
#undef __CROSSLANE_ROW

// The magnitude of the most negative value is itself, as on a GPU.
#define __CROSSLANE_ROW(T, name)                                                                   \
  __CROSSLANE_DEVICE T name(T __x) { return __builtin_elementwise_abs(__x); }
__CROSSLANE_ROW(int, abs)
__CROSSLANE_ROW(long, labs)
__CROSSLANE_ROW(long long, llabs)
#undef __CROSSLANE_ROW

// HIP alone has these, so CUDA programs may have their own.
__CROSSLANE_DEVICE_DEFAULT float powif(float __x, int __n) { return float(pow(double(__x), __n)); }
__CROSSLANE_DEVICE_DEFAULT double powi(double __x, int __n) { return pow(__x, __n); }
