// Built-ins of Apple's compiler, on which programs build the library's functions for types of
// their own.
#pragma once

#define __CROSSLANE_IN_MODE(mode, ...)                                                             \
  ((mode) == __METAL_FAST_MATH__ ? ::metal::fast::__VA_ARGS__ : ::metal::precise::__VA_ARGS__)

#define __metal_acos(x, mode) __CROSSLANE_IN_MODE(mode, acos(x))
#define __metal_acosh(x, mode) __CROSSLANE_IN_MODE(mode, acosh(x))
#define __metal_asin(x, mode) __CROSSLANE_IN_MODE(mode, asin(x))
#define __metal_asinh(x, mode) __CROSSLANE_IN_MODE(mode, asinh(x))
#define __metal_atan(x, mode) __CROSSLANE_IN_MODE(mode, atan(x))
#define __metal_atanh(x, mode) __CROSSLANE_IN_MODE(mode, atanh(x))
#define __metal_ceil(x, mode) __CROSSLANE_IN_MODE(mode, ceil(x))
#define __metal_cos(x, mode) __CROSSLANE_IN_MODE(mode, cos(x))
#define __metal_cosh(x, mode) __CROSSLANE_IN_MODE(mode, cosh(x))
#define __metal_cospi(x, mode) __CROSSLANE_IN_MODE(mode, cospi(x))
#define __metal_exp(x, mode) __CROSSLANE_IN_MODE(mode, exp(x))
#define __metal_exp10(x, mode) __CROSSLANE_IN_MODE(mode, exp10(x))
#define __metal_exp2(x, mode) __CROSSLANE_IN_MODE(mode, exp2(x))
#define __metal_fabs(x, mode) __CROSSLANE_IN_MODE(mode, fabs(x))
#define __metal_floor(x, mode) __CROSSLANE_IN_MODE(mode, floor(x))
#define __metal_fract(x, mode) __CROSSLANE_IN_MODE(mode, fract(x))
#define __metal_log(x, mode) __CROSSLANE_IN_MODE(mode, log(x))
#define __metal_log10(x, mode) __CROSSLANE_IN_MODE(mode, log10(x))
#define __metal_log2(x, mode) __CROSSLANE_IN_MODE(mode, log2(x))
#define __metal_rint(x, mode) __CROSSLANE_IN_MODE(mode, rint(x))
#define __metal_round(x, mode) __CROSSLANE_IN_MODE(mode, round(x))
#define __metal_rsqrt(x, mode) __CROSSLANE_IN_MODE(mode, rsqrt(x))
#define __metal_sin(x, mode) __CROSSLANE_IN_MODE(mode, sin(x))
#define __metal_sinh(x, mode) __CROSSLANE_IN_MODE(mode, sinh(x))
#define __metal_sinpi(x, mode) __CROSSLANE_IN_MODE(mode, sinpi(x))
#define __metal_sqrt(x, mode) __CROSSLANE_IN_MODE(mode, sqrt(x))
#define __metal_tan(x, mode) __CROSSLANE_IN_MODE(mode, tan(x))
#define __metal_tanh(x, mode) __CROSSLANE_IN_MODE(mode, tanh(x))
#define __metal_tanpi(x, mode) __CROSSLANE_IN_MODE(mode, tanpi(x))
#define __metal_trunc(x, mode) __CROSSLANE_IN_MODE(mode, trunc(x))
#define __metal_atan2(x, y, mode) __CROSSLANE_IN_MODE(mode, atan2(x, y))
#define __metal_divide(x, y, mode) __CROSSLANE_IN_MODE(mode, divide(x, y))
#define __metal_fmax(x, y, mode) __CROSSLANE_IN_MODE(mode, fmax(x, y))
#define __metal_fmin(x, y, mode) __CROSSLANE_IN_MODE(mode, fmin(x, y))
#define __metal_fmod(x, y, mode) __CROSSLANE_IN_MODE(mode, fmod(x, y))
#define __metal_ldexp(x, y, mode) __CROSSLANE_IN_MODE(mode, ldexp(x, y))
#define __metal_pow(x, y, mode) __CROSSLANE_IN_MODE(mode, pow(x, y))
#define __metal_powr(x, y, mode) __CROSSLANE_IN_MODE(mode, powr(x, y))
#define __metal_fmax3(x, y, z, mode) __CROSSLANE_IN_MODE(mode, fmax3(x, y, z))
#define __metal_fmedian3(x, y, z, mode) __CROSSLANE_IN_MODE(mode, fmedian3(x, y, z))
#define __metal_fmin3(x, y, z, mode) __CROSSLANE_IN_MODE(mode, fmin3(x, y, z))
#define __metal_fma ::metal::fma
#define __metal_nextafter ::metal::nextafter
#define __metal_frexp(x, power) ::metal::frexp(x, *(power))

#define __metal_get_simdgroup_size(type) 32
#define __metal_simd_broadcast ::metal::simd_broadcast
#define __metal_simd_max ::metal::simd_max
#define __metal_simd_min ::metal::simd_min
#define __metal_simd_prefix_exclusive_product ::metal::simd_prefix_exclusive_product
#define __metal_simd_prefix_exclusive_sum ::metal::simd_prefix_exclusive_sum
#define __metal_simd_prefix_inclusive_product ::metal::simd_prefix_inclusive_product
#define __metal_simd_prefix_inclusive_sum ::metal::simd_prefix_inclusive_sum
#define __metal_simd_product ::metal::simd_product
#define __metal_simd_shuffle ::metal::simd_shuffle
#define __metal_simd_shuffle_and_fill_down ::metal::simd_shuffle_and_fill_down
#define __metal_simd_shuffle_and_fill_up ::metal::simd_shuffle_and_fill_up
#define __metal_simd_shuffle_down ::metal::simd_shuffle_down
#define __metal_simd_shuffle_rotate_down ::metal::simd_shuffle_rotate_down
#define __metal_simd_shuffle_rotate_up ::metal::simd_shuffle_rotate_up
#define __metal_simd_shuffle_up ::metal::simd_shuffle_up
#define __metal_simd_shuffle_xor ::metal::simd_shuffle_xor
#define __metal_simd_sum ::metal::simd_sum
#define __metal_simd_xor(x) as_type<decltype(x)>(::metal::simd_xor(as_type<uint>(x)))
