// The scalar type and its pair.

#define __CROSSLANE_FROM_INTEGER(Integer)                                                          \
  __CROSSLANE_HOST_DEVICE __CROSSLANE_H(Integer __value)                                           \
      : __x(__CROSSLANE_CODEC::__from_integer<__crosslane::__rounding::__rn>(__value)) {}

struct __align__(2) __CROSSLANE_H {
  unsigned short __x;

  __CROSSLANE_H() = default;

  // For volatile objects, as in a warp's reduction. Templates leave the plain copy trivial.
  __CROSSLANE_FUNCTION __CROSSLANE_H(const volatile __CROSSLANE_H &__other) : __x(__other.__x) {}
  __CROSSLANE_FUNCTION void operator=(__CROSSLANE_H __other) volatile { __x = __other.__x; }

  __CROSSLANE_HOST_DEVICE constexpr __CROSSLANE_H(const __CROSSLANE_H_RAW &__raw) : __x(__raw.x) {}
  __CROSSLANE_HOST_DEVICE constexpr operator __CROSSLANE_H_RAW() const { return {__x}; }
  __CROSSLANE_HOST_DEVICE operator __CROSSLANE_H_RAW() const volatile { return {__x}; }

#ifndef __CROSSLANE_NO_CONVERSIONS
  __CROSSLANE_HOST_DEVICE __CROSSLANE_H(float __value)
      : __x(__CROSSLANE_CODEC::__narrow(__value)) {}
  __CROSSLANE_HOST_DEVICE __CROSSLANE_H(double __value)
      : __x(__CROSSLANE_CODEC::__narrow(__value)) {}
  __CROSSLANE_FROM_INTEGER(int)
  __CROSSLANE_FROM_INTEGER(unsigned)
  __CROSSLANE_FROM_INTEGER(long)
  __CROSSLANE_FROM_INTEGER(unsigned long)
  __CROSSLANE_FROM_INTEGER(long long)
  __CROSSLANE_FROM_INTEGER(unsigned long long)

  __CROSSLANE_HOST_DEVICE operator float() const { return __CROSSLANE_CODEC::__to_float(__x); }
  __CROSSLANE_HOST_DEVICE constexpr explicit operator bool() const { return (__x & 0x7fff) != 0; }

  // Conversions to integers saturate. Those to promoted types are explicit, since they would make
  // `sum += value` ambiguous; an implicit one goes by way of float.
  template <class __T, typename __crosslane::__integer<__T>::__narrow = 0>
  __CROSSLANE_HOST_DEVICE operator __T() const {
    return __crosslane::__to_integer<__T>(__CROSSLANE_CODEC::__widen(__x));
  }
  template <class __T, typename __crosslane::__integer<__T>::__promoted = 0>
  __CROSSLANE_HOST_DEVICE explicit operator __T() const {
    return __crosslane::__to_integer<__T>(__CROSSLANE_CODEC::__widen(__x));
  }
#endif
};

struct __align__(4) __CROSSLANE_H2 {
  __CROSSLANE_H x, y;

  __CROSSLANE_H2() = default;
  __CROSSLANE_HOST_DEVICE constexpr __CROSSLANE_H2(const __CROSSLANE_H &__low,
                                                   const __CROSSLANE_H &__high)
      : x(__low), y(__high) {}
#ifdef __HIP__
  __CROSSLANE_HOST_DEVICE constexpr explicit __CROSSLANE_H2(const __CROSSLANE_H &__both)
      : x(__both), y(__both) {}
#endif
  __CROSSLANE_HOST_DEVICE constexpr __CROSSLANE_H2(const __CROSSLANE_H2_RAW &__raw)
      : x(__CROSSLANE_H_RAW{__raw.x}), y(__CROSSLANE_H_RAW{__raw.y}) {}
  __CROSSLANE_HOST_DEVICE constexpr operator __CROSSLANE_H2_RAW() const { return {x.__x, y.__x}; }
};

#undef __CROSSLANE_FROM_INTEGER
