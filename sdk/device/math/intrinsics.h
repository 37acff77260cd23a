// The floating-point intrinsics: fast approximations, and arithmetic in a named rounding mode.
#pragma once

#include "c_functions.h"

#define __CROSSLANE_ROW(name) float __##name##f(float) __CROSSLANE_F32(fast_##name);
__CROSSLANE_UNARY_FAST_MATH(__CROSSLANE_ROW)
__CROSSLANE_ROW(exp10)
#undef __CROSSLANE_ROW

float __powf(float, float) __CROSSLANE_F32(fast_pow);
float __fdividef(float, float) __CROSSLANE_F32(fast_divide);
void __sincosf(float, float *, float *) __CROSSLANE_F32_WITH_POINTER(fast_sincos);
float __saturatef(float) __CROSSLANE_F32(saturate);
float __frsqrt_rn(float) __CROSSLANE_F32(rsqrt_rn);

// Rounding to nearest is a library call too, so that no option can fuse or approximate it.
#define __CROSSLANE_ARITHMETIC(T, prefix, BIND, mode)                                              \
  T __##prefix##add_##mode(T, T) BIND(add_##mode);                                                 \
  T __##prefix##sub_##mode(T, T) BIND(sub_##mode);                                                 \
  T __##prefix##mul_##mode(T, T) BIND(mul_##mode);                                                 \
  T __##prefix##div_##mode(T, T) BIND(div_##mode);                                                 \
  T __##prefix##rcp_##mode(T) BIND(rcp_##mode);                                                    \
  T __##prefix##sqrt_##mode(T) BIND(sqrt_##mode);

#define __CROSSLANE_ROW(mode)                                                                      \
  __CROSSLANE_ARITHMETIC(float, f, __CROSSLANE_F32, mode)                                          \
  __CROSSLANE_ARITHMETIC(double, d, __CROSSLANE_F64, mode)                                         \
  float __fmaf_##mode(float, float, float) __CROSSLANE_F32(fma_##mode);                            \
  float __fmaf_ieee_##mode(float, float, float) __CROSSLANE_F32(fma_##mode);                       \
  double __fma_##mode(double, double, double) __CROSSLANE_F64(fma_##mode);
__CROSSLANE_ROW(rn)
__CROSSLANE_ROW(rz)
__CROSSLANE_ROW(ru)
__CROSSLANE_ROW(rd)
#undef __CROSSLANE_ROW
#undef __CROSSLANE_ARITHMETIC
