// Reinterpreting casts, and conversions with a named rounding mode.
#pragma once

#include "rounding.h"

#define __CROSSLANE_REINTERPRET(name, From, To)                                                    \
  __CROSSLANE_DEVICE_DEFAULT To name(From __x) { return __builtin_bit_cast(To, __x); }

__CROSSLANE_REINTERPRET(__float_as_int, float, int)
__CROSSLANE_REINTERPRET(__float_as_uint, float, unsigned)
__CROSSLANE_REINTERPRET(__int_as_float, int, float)
__CROSSLANE_REINTERPRET(__uint_as_float, unsigned, float)
__CROSSLANE_REINTERPRET(__double_as_longlong, double, long long)
__CROSSLANE_REINTERPRET(__longlong_as_double, long long, double)

__CROSSLANE_DEVICE_DEFAULT int __double2hiint(double __x) {
  return int(__double_as_longlong(__x) >> 32);
}
__CROSSLANE_DEVICE_DEFAULT int __double2loint(double __x) { return int(__double_as_longlong(__x)); }
__CROSSLANE_DEVICE_DEFAULT double __hiloint2double(int __high, int __low) {
  return __builtin_bit_cast(double, (unsigned long long)__high << 32 | unsigned(__low));
}

// In device code a cast already saturates, and treats NaN as the GPU does.
#define __CROSSLANE_TO_INTEGER(mode, whole, name, Integer)                                         \
  __CROSSLANE_DEVICE_DEFAULT Integer __float2##name##_##mode(float __x) {                          \
    return static_cast<Integer>(__builtin_##whole##f(__x));                                        \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT Integer __double2##name##_##mode(double __x) {                        \
    return static_cast<Integer>(__builtin_##whole(__x));                                           \
  }

__CROSSLANE_ROUNDING_MODES(__CROSSLANE_TO_INTEGER, int, int)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_TO_INTEGER, uint, unsigned)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_TO_INTEGER, ll, long long)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_TO_INTEGER, ull, unsigned long long)

#define __CROSSLANE_FROM_INTEGER(mode, whole, name, Integer, Real)                                 \
  __CROSSLANE_DEVICE_DEFAULT Real __##name##2##Real##_##mode(Integer __x) {                        \
    return __crosslane::__round_integer<Real, __crosslane::__rounding::__##mode>(__x);             \
  }

__CROSSLANE_ROUNDING_MODES(__CROSSLANE_FROM_INTEGER, int, int, float)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_FROM_INTEGER, uint, unsigned, float)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_FROM_INTEGER, ll, long long, float)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_FROM_INTEGER, ull, unsigned long long, float)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_FROM_INTEGER, ll, long long, double)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_FROM_INTEGER, ull, unsigned long long, double)
__CROSSLANE_DEVICE_DEFAULT double __int2double_rn(int __x) { return __x; }
__CROSSLANE_DEVICE_DEFAULT double __uint2double_rn(unsigned __x) { return __x; }

#define __CROSSLANE_FROM_DOUBLE(mode, whole, name)                                                 \
  __CROSSLANE_DEVICE_DEFAULT float name##_##mode(double __x) {                                     \
    return __crosslane::__round_double<__crosslane::__rounding::__##mode>(__x);                    \
  }

__CROSSLANE_ROUNDING_MODES(__CROSSLANE_FROM_DOUBLE, __double2float)

#undef __CROSSLANE_REINTERPRET
#undef __CROSSLANE_TO_INTEGER
#undef __CROSSLANE_FROM_INTEGER
#undef __CROSSLANE_FROM_DOUBLE
