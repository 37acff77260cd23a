// The two 8-bit floating-point formats, for the host and the device.
#pragma once
#define __CUDA_FP8_H__

#include "cuda_bf16.h"
#include "vector_functions.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
#define __CUDA_FP8_TYPES_EXIST__

// Rounds to nearest. E4M3 has no infinity, so there an overflow gives NaN.
__CROSSLANE_HOST_DEVICE __nv_fp8_storage_t __nv_cvt_double_to_fp8(
    double __x, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {
  using namespace __crosslane;
  const bool __is_wide = __format == __NV_E5M2;
  const int __fraction = __is_wide ? 2 : 3, __bias = __is_wide ? 15 : 7;
  const unsigned __largest = __is_wide ? 0x7b : 0x7e;
  const float __single = __round_double<__rounding::__odd>(__x);
  const unsigned __magnitude = __bits_of(__single) & 0x7fffffff;
  if (__is_nan(__single))
    return 0x7f;
  // The last bit of a float just above this is worth the smallest subnormal.
  const unsigned __anchor = unsigned(127 + 24 - __bias - __fraction) << 23;
  const unsigned __code =
      __magnitude < unsigned(128 - __bias) << 23
          ? __bits_of(__reinterpret<float>(__magnitude) + __reinterpret<float>(__anchor)) - __anchor
          : __drop_bits(__magnitude - (unsigned(127 - __bias) << 23), 23 - __fraction);
  return (__code <= __largest ? __code : __largest + (__saturation == __NV_NOSAT)) |
         (__bits_of(__single) >> 24 & 0x80);
}

__CROSSLANE_HOST_DEVICE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t __x,
                                                           __nv_fp8_interpretation_t __format) {
  using __crosslane::__binary16;
  const unsigned short __magnitude = __x & 0x7f;
  if (__magnitude > (__format == __NV_E5M2 ? 0x7c : 0x7e))
    return {__crosslane::__nan16};
  return {
      (unsigned short)((__x & 0x80) << 8 |
                       (__format == __NV_E5M2
                            ? __magnitude << 8
                            : __binary16::__nearest(256 * __binary16::__widen(__magnitude << 7))))};
}

__CROSSLANE_HOST_DEVICE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t __x,
                                                               __nv_fp8_interpretation_t __format) {
  return {__nv_cvt_fp8_to_halfraw(__x & 0xff, __format).x,
          __nv_cvt_fp8_to_halfraw(__x >> 8, __format).x};
}

#define __CROSSLANE_FROM(name, T, ...)                                                             \
  __CROSSLANE_HOST_DEVICE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(                             \
      T __x, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {                 \
    return __nv_cvt_double_to_fp8(__VA_ARGS__(__x), __saturation, __format);                       \
  }
__CROSSLANE_FROM(float, float, double)
__CROSSLANE_FROM(halfraw, __half_raw, __half2float)
__CROSSLANE_FROM(bfloat16raw, __nv_bfloat16_raw, __bfloat162float)
#undef __CROSSLANE_FROM

#define __CROSSLANE_FROM_PAIR(name, T, ...)                                                        \
  __CROSSLANE_HOST_DEVICE __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(                        \
      T __x, __nv_saturation_t __saturation, __nv_fp8_interpretation_t __format) {                 \
    return __nv_cvt_##name##_to_fp8(__VA_ARGS__{__x.x}, __saturation, __format) |                  \
           __nv_cvt_##name##_to_fp8(__VA_ARGS__{__x.y}, __saturation, __format) << 8;              \
  }
__CROSSLANE_FROM_PAIR(double, double2, double)
__CROSSLANE_FROM_PAIR(float, float2, float)
__CROSSLANE_FROM_PAIR(halfraw, __half2_raw, __half_raw)
__CROSSLANE_FROM_PAIR(bfloat16raw, __nv_bfloat162_raw, __nv_bfloat16_raw)
#undef __CROSSLANE_FROM_PAIR

#define __CROSSLANE_FP8(suffix, format)                                                            \
  struct __nv_fp8_##suffix {                                                                       \
    __nv_fp8_storage_t __x;                                                                        \
    __nv_fp8_##suffix() = default;                                                                 \
    template <class __T, class = decltype(float(*(const __T *)0))>                                 \
    __CROSSLANE_HOST_DEVICE explicit __nv_fp8_##suffix(__T __value)                                \
        : __x(__nv_cvt_double_to_fp8(float(__value), __NV_SATFINITE, format)) {}                   \
    __CROSSLANE_HOST_DEVICE explicit __nv_fp8_##suffix(double __value)                             \
        : __x(__nv_cvt_double_to_fp8(__value, __NV_SATFINITE, format)) {}                          \
    __CROSSLANE_HOST_DEVICE explicit operator __half() const {                                     \
      return __nv_cvt_fp8_to_halfraw(__x, format);                                                 \
    }                                                                                              \
    __CROSSLANE_HOST_DEVICE explicit operator float() const {                                      \
      return __half2float(operator __half());                                                      \
    }                                                                                              \
    __CROSSLANE_HOST_DEVICE explicit operator double() const { return operator float(); }          \
    __CROSSLANE_HOST_DEVICE explicit operator __nv_bfloat16() const {                              \
      return __float2bfloat16(operator float());                                                   \
    }                                                                                              \
    __CROSSLANE_HOST_DEVICE explicit operator int() const {                                        \
      return __half2int_rz(operator __half());                                                     \
    }                                                                                              \
    __CROSSLANE_HOST_DEVICE explicit operator bool() const { return __x & 0x7f; }                  \
  };                                                                                               \
  struct __nv_fp8x2_##suffix {                                                                     \
    __nv_fp8x2_storage_t __x;                                                                      \
    __nv_fp8x2_##suffix() = default;                                                               \
    template <class __Pair, class = decltype(((__Pair *)0)->y)>                                    \
    __CROSSLANE_HOST_DEVICE explicit __nv_fp8x2_##suffix(__Pair __p)                               \
        : __x(__nv_fp8_##suffix(__p.x).__x | __nv_fp8_##suffix(__p.y).__x << 8) {}                 \
    __CROSSLANE_HOST_DEVICE explicit operator __half2() const {                                    \
      return __nv_cvt_fp8x2_to_halfraw2(__x, format);                                              \
    }                                                                                              \
    __CROSSLANE_HOST_DEVICE explicit operator float2() const {                                     \
      return __half22float2(operator __half2());                                                   \
    }                                                                                              \
  };                                                                                               \
  struct __nv_fp8x4_##suffix {                                                                     \
    __nv_fp8x4_storage_t __x;                                                                      \
    __nv_fp8x4_##suffix() = default;                                                               \
    template <class __Pair>                                                                        \
    __CROSSLANE_HOST_DEVICE __nv_fp8x4_##suffix(__Pair __low, __Pair __high)                       \
        : __x(__nv_fp8x2_##suffix(__low).__x | unsigned(__nv_fp8x2_##suffix(__high).__x) << 16) {} \
    template <class __Four, class = decltype(((__Four *)0)->w)>                                    \
    __CROSSLANE_HOST_DEVICE explicit __nv_fp8x4_##suffix(__Four __f)                               \
        : __nv_fp8x4_##suffix(double2{__f.x, __f.y}, double2{__f.z, __f.w}) {}                     \
    __CROSSLANE_HOST_DEVICE explicit operator float4() const {                                     \
      const float2 __low = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x & 0xffff, format));       \
      const float2 __high = __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x >> 16, format));         \
      return {__low.x, __low.y, __high.x, __high.y};                                               \
    }                                                                                              \
  };
__CROSSLANE_FP8(e4m3, __NV_E4M3)
__CROSSLANE_FP8(e5m2, __NV_E5M2)
#undef __CROSSLANE_FP8
#endif
