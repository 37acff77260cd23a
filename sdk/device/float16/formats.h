// The two 16-bit floating-point formats, as bits, for the host and the device. As on NVIDIA's GPUs,
// a result that is not a number is 0x7fff.
#pragma once

#include "../rounding.h"

namespace __crosslane {

using __bits16 = unsigned short;
constexpr __bits16 __sign16 = 0x8000, __nan16 = 0x7fff;

// On bits, so that it holds under fast math too.
__CROSSLANE_HOST_DEVICE bool __is_nan(float __x) {
  return (__bits_of(__x) & 0x7fffffff) > 0x7f800000;
}

// Drops low bits, rounding to nearest and ties to even.
__CROSSLANE_HOST_DEVICE unsigned __drop_bits(unsigned __bits, int __count) {
  return (__bits + (1u << (__count - 1)) - 1 + (__bits >> __count & 1)) >> __count;
}

struct __binary16 {
  enum : __bits16 { __infinity = 0x7c00, __one = 0x3c00, __fraction_bits = 10 };
  using __product = float; // Holds any product exactly.

#ifdef __CROSSLANE_DEVICE_PASS__
  static __CROSSLANE_HOST_DEVICE float __widen(__bits16 __x) {
    return __builtin_bit_cast(_Float16, __x);
  }
  static __CROSSLANE_HOST_DEVICE __bits16 __nearest(float __x) {
    return __builtin_bit_cast(__bits16, _Float16(__x));
  }
#else
  // A host's compiler may lack _Float16, or its run-time library the conversions.
  enum : unsigned { __rebias = (127 - 15) << 23 };

  static __CROSSLANE_HOST_DEVICE float __widen(__bits16 __x) {
    const unsigned __magnitude = __x & 0x7fffu;
    const unsigned __bits = __magnitude < 0x400        ? __bits_of(float(__magnitude) / (1 << 24))
                            : __magnitude < __infinity ? (__magnitude << 13) + __rebias
                                                       : (__magnitude << 13) | 0x7f800000;
    return __reinterpret<float>(__bits | unsigned(__x & __sign16) << 16);
  }
  static __CROSSLANE_HOST_DEVICE __bits16 __nearest(float __x) {
    const float __magnitude = __builtin_fabsf(__x);
    // The last bit of a float just above one half is worth the smallest subnormal.
    const unsigned __bits =
        __magnitude * (1 << 14) < 1 ? __bits_of(__magnitude + 0.5f) - __bits_of(0.5f)
        : __magnitude < 65536       ? __drop_bits(__bits_of(__magnitude) - __rebias, 13)
                                    : unsigned(__infinity);
    return __bits16(__bits | (__bits_of(__x) >> 16 & __sign16));
  }
#endif

  static __CROSSLANE_HOST_DEVICE float __to_float(__bits16 __x) {
    return (__x & 0x7fff) > __infinity ? __reinterpret<float>(0x7fffffff) : __widen(__x);
  }
};

struct __brain16 {
  enum : __bits16 { __infinity = 0x7f80, __one = 0x3f80, __fraction_bits = 7 };
  using __product = double; // A float lacks the range.

  static __CROSSLANE_HOST_DEVICE float __widen(__bits16 __x) {
    return __reinterpret<float>(unsigned(__x) << 16);
  }
  static __CROSSLANE_HOST_DEVICE __bits16 __nearest(float __x) {
    return __bits16(__drop_bits(__bits_of(__x), 16));
  }
  static __CROSSLANE_HOST_DEVICE float __to_float(__bits16 __x) { return __widen(__x); }
};

// What follows from a format's two conversions.
template <class __Format> struct __float16 : __Format {
  using __Format::__infinity;
  using __Format::__one;
  using __Format::__widen;

  static __CROSSLANE_HOST_DEVICE bool __is_nan(__bits16 __x) { return (__x & 0x7fff) > __infinity; }

  template <__rounding __mode = __rounding::__rn>
  static __CROSSLANE_HOST_DEVICE __bits16 __narrow(float __x) {
    const __bits16 __near = __Format::__nearest(__x);
    const __bits16 __bits =
        __redirect<__mode>(__near, __widen(__near) > __x, __widen(__near) < __x);
    return __crosslane::__is_nan(__x) ? __nan16 : __bits;
  }
  // This conversion alone keeps a NaN's sign and the top of its payload.
  static __CROSSLANE_HOST_DEVICE __bits16 __narrow(double __x) {
    const float __odd = __round_double<__rounding::__odd>(__x);
    const unsigned __bits = __bits_of(__odd);
    const unsigned __nan =
        (__bits >> 16 & __sign16) | (__bits >> (23 - __Format::__fraction_bits) & 0x7fff);
    return __crosslane::__is_nan(__odd) ? __bits16(__nan) : __narrow(__odd);
  }
  template <__rounding __mode, class __Integer>
  static __CROSSLANE_HOST_DEVICE __bits16 __from_integer(__Integer __x) {
    return __narrow<__mode>(__round_integer<float, __rounding::__odd>(__x));
  }

  // The sum's rounding error (Knuth's two-sum) makes it a sum rounded to odd, so it rounds once.
  static __CROSSLANE_HOST_DEVICE __bits16 __fma(__bits16 __a, __bits16 __b, __bits16 __c) {
    using __Real = typename __Format::__product;
    const __Real __x = __Real(__widen(__a)) * __Real(__widen(__b)), __y = __Real(__widen(__c));
    const __Real __sum = __x + __y, __y_part = __sum - __x;
    const __Real __error = (__x - (__sum - __y_part)) + (__y - __y_part);
    const auto __odd = __redirect<__rounding::__odd>(__bits_of(__sum), __error < 0, __error > 0);
    return __narrow(__round_double<__rounding::__odd>(__reinterpret<__Real>(__odd)));
  }

  // A number's place in the order of all numbers, with minus zero before zero.
  static __CROSSLANE_HOST_DEVICE int __rank(__bits16 __x) {
    return __x & __sign16 ? 0x7fff - __x : __x;
  }
  static __CROSSLANE_HOST_DEVICE __bits16 __quiet(__bits16 __x) {
    return __is_nan(__x) ? __nan16 : __x;
  }
  template <bool __largest>
  static __CROSSLANE_HOST_DEVICE __bits16 __pick(__bits16 __a, __bits16 __b) {
    const bool __first = (__rank(__a) > __rank(__b)) == __largest;
    return __quiet(__is_nan(__b) || (__first && !__is_nan(__a)) ? __a : __b);
  }
  template <bool __largest>
  static __CROSSLANE_HOST_DEVICE __bits16 __pick_or_nan(__bits16 __a, __bits16 __b) {
    return __is_nan(__a) || __is_nan(__b) ? __nan16 : __pick<__largest>(__a, __b);
  }

  // Negative numbers and NaN have bits above infinity's.
  static __CROSSLANE_HOST_DEVICE __bits16 __saturate(__bits16 __x) {
    return __x > __infinity ? __bits16(0) : __x > __one ? __bits16(__one) : __x;
  }
};

// Tells the integer types that C promotes from those that it does not. Empty for other types.
template <class __T> struct __integer {};
#define __CROSSLANE_INTEGER(T, kind)                                                               \
  template <> struct __integer<signed T> {                                                         \
    using kind = int;                                                                              \
  };                                                                                               \
  template <> struct __integer<unsigned T> {                                                       \
    using kind = int;                                                                              \
  };
__CROSSLANE_INTEGER(char, __narrow)
__CROSSLANE_INTEGER(short, __narrow)
__CROSSLANE_INTEGER(int, __promoted)
__CROSSLANE_INTEGER(long, __promoted)
__CROSSLANE_INTEGER(long long, __promoted)
template <> struct __integer<char> : __integer<signed char> {};
#undef __CROSSLANE_INTEGER

// Truncates and saturates as a GPU does, which a cast on the host would not.
template <class __Integer> __CROSSLANE_HOST_DEVICE __Integer __to_integer(float __x) {
  using __Range = __range<__Integer>;
  if (__is_nan(__x))
    return __Integer(1ull << 63);
  return __x >= float(__Range::__max)   ? __Integer(__Range::__max)
         : __x <= float(__Range::__min) ? __Integer(__Range::__min)
                                        : __Integer(__x);
}

} // namespace __crosslane
