// Narrowing conversions in every rounding mode, for the host and the device. Each rounds to
// nearest, as hardware does unasked, and then steps to the neighbour that the mode wants.
#pragma once

#include "qualifiers.h"

namespace __crosslane {

template <class __To, class __From> __CROSSLANE_HOST_DEVICE __To __reinterpret(__From __from) {
  static_assert(sizeof(__To) == sizeof(__From), "the types must have one size");
  __To __to;
  __builtin_memcpy(static_cast<void *>(&__to), &__from, sizeof __to);
  return __to;
}

template <unsigned __bytes> struct __word;
template <> struct __word<1> {
  using __type = unsigned char;
};
template <> struct __word<2> {
  using __type = unsigned short;
};
template <> struct __word<4> {
  using __type = unsigned;
};
template <> struct __word<8> {
  using __type = unsigned long long;
};
template <class __T> using __bits_t = typename __word<sizeof(__T)>::__type;

template <class __T> __CROSSLANE_HOST_DEVICE __bits_t<__T> __bits_of(__T __value) {
  return __reinterpret<__bits_t<__T>>(__value);
}

// The first four are named as the intrinsics' suffixes are. A value rounded to odd can be narrowed
// again, by two bits or more, with the result of a single rounding.
enum class __rounding { __rn, __rz, __ru, __rd, __odd };

// Corrects the bits of a value rounded to nearest, which lies above or below the exact one or is
// it.
template <__rounding __mode, class __Bits>
__CROSSLANE_HOST_DEVICE __Bits __redirect(__Bits __nearest, bool __above, bool __below) {
  const bool __negative = __nearest >> (8 * sizeof(__Bits) - 1);
  const __Bits __truncated = __Bits(__nearest - (__negative ? __below : __above));
  const bool __inexact = __above | __below;
  if (__mode == __rounding::__rn)
    return __nearest;
  if (__mode == __rounding::__odd)
    return __Bits(__truncated | __inexact);
  const bool __outwards = __mode == (__negative ? __rounding::__rd : __rounding::__ru);
  return __Bits(__truncated + (__outwards & __inexact));
}

template <__rounding __mode> __CROSSLANE_HOST_DEVICE float __round_double(double __exact) {
  const float __nearest = float(__exact);
  return __reinterpret<float>(__redirect<__mode>(__bits_of(__nearest), double(__nearest) > __exact,
                                                 double(__nearest) < __exact));
}

template <class __Integer> struct __range {
  static constexpr bool __has_sign = __Integer(-1) < __Integer(1);
  static constexpr __Integer __max = __Integer(~0ull >> (64 - 8 * sizeof(__Integer) + __has_sign));
  static constexpr __Integer __min = __Integer(~__max);
};

template <class __Real, __rounding __mode, class __Integer>
__CROSSLANE_HOST_DEVICE __Real __round_integer(__Integer __exact) {
  const __Real __nearest = __Real(__exact);
  // The largest integers round to a power of two that their own type cannot hold.
  const bool __beyond = __nearest >= __Real(__range<__Integer>::__max / 2 + 1) * 2;
  const __Integer __back = __Integer(__beyond ? __Real(0) : __nearest);
  return __reinterpret<__Real>(__redirect<__mode>(
      __bits_of(__nearest), __beyond | (__back > __exact), !__beyond & (__back < __exact)));
}

} // namespace __crosslane

// ROW(suffix, the C function that rounds to a whole number in that mode, ...)
#define __CROSSLANE_ROUNDING_MODES(ROW, ...)                                                       \
  ROW(rn, rint, __VA_ARGS__)                                                                       \
  ROW(rz, trunc, __VA_ARGS__)                                                                      \
  ROW(ru, ceil, __VA_ARGS__)                                                                       \
  ROW(rd, floor, __VA_ARGS__)
