// Conversions, and moves between scalars and pairs. Each example is half's name.

// __float2half_rn
#define __CROSSLANE_FROM_FLOAT(mode, whole, name)                                                  \
  __CROSSLANE_FUNCTION __CROSSLANE_H __CROSSLANE_NAME(name, _##mode)(float __x) {                  \
    return __CROSSLANE_H_RAW{__CROSSLANE_CODEC::__narrow<__crosslane::__rounding::__##mode>(__x)}; \
  }

// __half2int_rn
#define __CROSSLANE_TO_INTEGER(mode, whole, name, Integer)                                         \
  __CROSSLANE_FUNCTION Integer __CROSSLANE_NAME(__, 2##name##_##mode)(__CROSSLANE_H __a) {         \
    return __crosslane::__to_integer<Integer>(__builtin_##whole##f(__CROSSLANE_WIDE(__a)));        \
  }

// __int2half_rn, and back
#define __CROSSLANE_WITH_INTEGER(mode, whole, name, Integer)                                       \
  __CROSSLANE_TO_INTEGER(mode, whole, name, Integer)                                               \
  __CROSSLANE_FUNCTION __CROSSLANE_H __CROSSLANE_NAME(__##name##2, _##mode)(Integer __x) {         \
    return __CROSSLANE_H_RAW{                                                                      \
        __CROSSLANE_CODEC::__from_integer<__crosslane::__rounding::__##mode>(__x)};                \
  }

__CROSSLANE_ROUNDING_MODES(__CROSSLANE_FROM_FLOAT, __float2)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_WITH_INTEGER, short, short)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_WITH_INTEGER, ushort, unsigned short)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_WITH_INTEGER, int, int)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_WITH_INTEGER, uint, unsigned)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_WITH_INTEGER, ll, long long)
__CROSSLANE_ROUNDING_MODES(__CROSSLANE_WITH_INTEGER, ull, unsigned long long)
__CROSSLANE_TO_INTEGER(rz, trunc, char, signed char)
__CROSSLANE_TO_INTEGER(rz, trunc, uchar, unsigned char)

#define __CROSSLANE_ROW(Result, name, parameters, ...)                                             \
  __CROSSLANE_FUNCTION Result name parameters { return __VA_ARGS__; }
#define __CROSSLANE_SCALAR(before, after, parameters, ...)                                         \
  __CROSSLANE_ROW(__CROSSLANE_H, __CROSSLANE_NAME(before, after), parameters, __VA_ARGS__)
#define __CROSSLANE_PAIR(before, after, parameters, ...)                                           \
  __CROSSLANE_ROW(__CROSSLANE_H2, __CROSSLANE_NAME(before, after), parameters, {__VA_ARGS__})
#define __CROSSLANE_NARROW(x) __CROSSLANE_FROM_BITS(__CROSSLANE_CODEC::__narrow(x))
#define __CROSSLANE_FLOAT(a) __CROSSLANE_CODEC::__to_float(a.__x)

// clang-format off
__CROSSLANE_SCALAR(__float2, , (float __x), __CROSSLANE_NARROW(__x))
__CROSSLANE_SCALAR(__double2, , (double __x), __CROSSLANE_NARROW(__x))
__CROSSLANE_SCALAR(__short_as_, , (short __x), __CROSSLANE_FROM_BITS(__crosslane::__bits16(__x)))
__CROSSLANE_SCALAR(__ushort_as_, , (unsigned short __x), __CROSSLANE_FROM_BITS(__x))
__CROSSLANE_SCALAR(__low2, , (__CROSSLANE_H2 __a), __a.x)
__CROSSLANE_SCALAR(__high2, , (__CROSSLANE_H2 __a), __a.y)

__CROSSLANE_PAIR(make_, 2, (__CROSSLANE_H __a, __CROSSLANE_H __b), __a, __b)
__CROSSLANE_PAIR(__halves2, 2, (__CROSSLANE_H __a, __CROSSLANE_H __b), __a, __b)
__CROSSLANE_PAIR(__CROSSLANE_NAME(__, 2), 2, (__CROSSLANE_H __a), __a, __a)
__CROSSLANE_PAIR(__low2, 2, (__CROSSLANE_H2 __a), __a.x, __a.x)
__CROSSLANE_PAIR(__high2, 2, (__CROSSLANE_H2 __a), __a.y, __a.y)
__CROSSLANE_PAIR(__lows2, 2, (__CROSSLANE_H2 __a, __CROSSLANE_H2 __b), __a.x, __b.x)
__CROSSLANE_PAIR(__highs2, 2, (__CROSSLANE_H2 __a, __CROSSLANE_H2 __b), __a.y, __b.y)
__CROSSLANE_PAIR(__float2, 2_rn, (float __x), __CROSSLANE_NARROW(__x), __CROSSLANE_NARROW(__x))
__CROSSLANE_PAIR(__floats2, 2_rn, (float __x, float __y), __CROSSLANE_NARROW(__x),
                 __CROSSLANE_NARROW(__y))
__CROSSLANE_PAIR(__float22, 2_rn, (float2 __v), __CROSSLANE_NARROW(__v.x),
                 __CROSSLANE_NARROW(__v.y))
__CROSSLANE_ROW(__CROSSLANE_H2, __lowhigh2highlow, (__CROSSLANE_H2 __a), {__a.y, __a.x})

__CROSSLANE_ROW(short, __CROSSLANE_NAME(__, _as_short), (__CROSSLANE_H __a), short(__a.__x))
__CROSSLANE_ROW(unsigned short, __CROSSLANE_NAME(__, _as_ushort), (__CROSSLANE_H __a), __a.__x)
__CROSSLANE_ROW(float, __CROSSLANE_NAME(__, 2float), (__CROSSLANE_H __a), __CROSSLANE_FLOAT(__a))
__CROSSLANE_ROW(float, __low2float, (__CROSSLANE_H2 __a), __CROSSLANE_FLOAT(__a.x))
__CROSSLANE_ROW(float, __high2float, (__CROSSLANE_H2 __a), __CROSSLANE_FLOAT(__a.y))
__CROSSLANE_ROW(float2, __CROSSLANE_NAME(__, 22float2), (__CROSSLANE_H2 __a),
                {__low2float(__a), __high2float(__a)})
// clang-format on

#undef __CROSSLANE_FROM_FLOAT
#undef __CROSSLANE_TO_INTEGER
#undef __CROSSLANE_WITH_INTEGER
#undef __CROSSLANE_ROW
#undef __CROSSLANE_SCALAR
#undef __CROSSLANE_PAIR
#undef __CROSSLANE_NARROW
#undef __CROSSLANE_FLOAT
