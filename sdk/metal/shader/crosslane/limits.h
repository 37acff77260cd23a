// numeric_limits, and the constants.
#pragma once

#define CHAR_BIT 8
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define UCHAR_MAX 255
#define CHAR_MAX SCHAR_MAX
#define CHAR_MIN SCHAR_MIN
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295U
#define LONG_MAX 9223372036854775807L
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 18446744073709551615UL
#define INT8_MAX SCHAR_MAX
#define INT8_MIN SCHAR_MIN
#define UINT8_MAX UCHAR_MAX
#define INT16_MAX SHRT_MAX
#define INT16_MIN SHRT_MIN
#define UINT16_MAX USHRT_MAX
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT32_MAX UINT_MAX
#define INT64_MAX LONG_MAX
#define INT64_MIN LONG_MIN
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define NULL __null

#define FLT_DIG 6
#define FLT_MANT_DIG 24
#define FLT_MAX_10_EXP 38
#define FLT_MAX_EXP 128
#define FLT_MIN_10_EXP (-37)
#define FLT_MIN_EXP (-125)
#define FLT_RADIX 2
#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define HALF_DIG 3
#define HALF_MANT_DIG 11
#define HALF_MAX_10_EXP 4
#define HALF_MAX_EXP 16
#define HALF_MIN_10_EXP (-4)
#define HALF_MIN_EXP (-13)
#define HALF_RADIX 2
#define HALF_MAX 65504.0h
#define HALF_MIN 0x1p-14h
#define HALF_EPSILON 0x1p-10h
#define BFLT_MAX 0x1.fep127bf
#define BFLT_MIN 0x1p-126bf
#define BFLT_EPSILON 0x1p-7bf
#define MAXFLOAT FLT_MAX
#define MAXHALF HALF_MAX
#define MAXBFLOAT BFLT_MAX
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VALF INFINITY
#define HUGE_VALH ((half)INFINITY)
#define HUGE_VALBF ((bfloat)INFINITY)
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MIN

#define M_E_F 2.718281828459045f
#define M_LOG2E_F 1.442695040888963f
#define M_LOG10E_F 0.4342944819032518f
#define M_LN2_F 0.6931471805599453f
#define M_LN10_F 2.302585092994046f
#define M_PI_F 3.141592653589793f
#define M_PI_2_F 1.570796326794897f
#define M_PI_4_F 0.7853981633974483f
#define M_1_PI_F 0.3183098861837907f
#define M_2_PI_F 0.6366197723675813f
#define M_2_SQRTPI_F 1.128379167095513f
#define M_SQRT2_F 1.414213562373095f
#define M_SQRT1_2_F 0.7071067811865475f
#define M_E_H ((half)M_E_F)
#define M_LOG2E_H ((half)M_LOG2E_F)
#define M_LOG10E_H ((half)M_LOG10E_F)
#define M_LN2_H ((half)M_LN2_F)
#define M_LN10_H ((half)M_LN10_F)
#define M_PI_H ((half)M_PI_F)
#define M_PI_2_H ((half)M_PI_2_F)
#define M_PI_4_H ((half)M_PI_4_F)
#define M_1_PI_H ((half)M_1_PI_F)
#define M_2_PI_H ((half)M_2_PI_F)
#define M_2_SQRTPI_H ((half)M_2_SQRTPI_F)
#define M_SQRT2_H ((half)M_SQRT2_F)
#define M_SQRT1_2_H ((half)M_SQRT1_2_F)

namespace metal {

template <class _T, class = void> struct _numeric_limits_impl {
  static constexpr bool is_specialized = false;
};

template <class _T> struct _numeric_limits_impl<_T, enable_if_t<is_integral_v<_T>>> {
  static constexpr bool is_specialized = true, is_integer = true, is_exact = true;
  static constexpr bool is_signed = is_signed_v<_T>;
  static constexpr bool has_infinity = false, has_quiet_NaN = false;
  static constexpr int radix = 2;
  static constexpr int digits = is_same_v<_T, bool> ? 1 : 8 * sizeof(_T) - is_signed;
  static constexpr _T max() { return _T(ULONG_MAX >> (64 - digits)); }
  static constexpr _T min() { return is_signed ? _T(-max() - 1) : _T(0); }
  static constexpr _T lowest() { return min(); }
  static constexpr _T epsilon() { return 0; }
  static constexpr _T infinity() { return 0; }
  static constexpr _T quiet_NaN() { return 0; }
};

struct _fp_numeric_limits_impl_base {
  static constexpr bool is_specialized = true, is_integer = false, is_exact = false;
  static constexpr bool is_signed = true, has_infinity = true, has_quiet_NaN = true;
};

#define __CROSSLANE_REAL(T, bits, leastExponent, prefix)                                           \
  template <> struct _numeric_limits_impl<T> : _fp_numeric_limits_impl_base {                      \
    static constexpr int radix = 2, digits = bits;                                                 \
    static constexpr int min_exponent = leastExponent, max_exponent = 3 - leastExponent;           \
    static constexpr T max() { return prefix##_MAX; }                                              \
    static constexpr T min() { return prefix##_MIN; }                                              \
    static constexpr T lowest() { return -prefix##_MAX; }                                          \
    static constexpr T epsilon() { return prefix##_EPSILON; }                                      \
    static constexpr T round_error() { return T(0.5f); }                                           \
    static constexpr T denorm_min() { return T(float(min()) * float(epsilon())); }                 \
    static constexpr T infinity() { return T(INFINITY); }                                          \
    static constexpr T quiet_NaN() { return T(NAN); }                                              \
    static constexpr T signaling_NaN() { return T(NAN); }                                          \
  };
__CROSSLANE_REAL(float, 24, -125, FLT)
__CROSSLANE_REAL(half, 11, -13, HALF)
__CROSSLANE_REAL(bfloat, 8, -125, BFLT)
#undef __CROSSLANE_REAL

template <class _T> struct numeric_limits : _numeric_limits_impl<remove_cv_t<_T>> {};

} // namespace metal
