// Reads textures and surfaces as NVIDIA's texture units do. textures.h gives the vendors' names.
#pragma once

#include "libc.h"
#include <crosslane/host/texels.h>

namespace __crosslane {

// The bits of four channels, each widened to an integer or a float.
typedef unsigned __colour __attribute__((ext_vector_type(4)));
typedef float __floats __attribute__((ext_vector_type(4)));

__CROSSLANE_DEVICE const __texture &__texture_at(unsigned long long __object) {
  return *reinterpret_cast<const __texture *>(__object);
}

__CROSSLANE_DEVICE int __clamped(int __value, int __size) {
  return __builtin_elementwise_max(__builtin_elementwise_min(__value, __size - 1), 0);
}

template <class __T>
__CROSSLANE_DEVICE __colour __load_texel(const __texture &__t, int __x, int __y, int __z) {
  const char *__row = __t.__data + __y * __t.__row_pitch + __z * __t.__slice_pitch;
  const bool __has_sign = __t.__kind == __texture::__signed_kind;
  __colour __bits = 0;
#pragma unroll
  for (int __c = 0; __c < __texel<__T>::__channels; ++__c) {
    if (__c != 0 && __c >= __t.__channels)
      break;
    const long long __at = (long long)__x * __t.__channels + __c;
    if (__t.__channel_bytes == 4) {
      __bits[__c] = ((const unsigned *)__row)[__at];
    } else if (__t.__channel_bytes == 1) {
      const unsigned char __byte = __row[__at];
      __bits[__c] = __has_sign ? (signed char)__byte : __byte;
    } else {
      const unsigned short __narrow = ((const unsigned short *)__row)[__at];
      const float __widened = __builtin_bit_cast(_Float16, __narrow);
      __bits[__c] = __t.__kind == __texture::__float_kind ? __builtin_bit_cast(unsigned, __widened)
                    : __has_sign                          ? (short)__narrow
                                                          : __narrow;
    }
    if (int(__texel<__T>::__kind) == __texture::__float_kind && __t.__scale != 0)
      __bits[__c] =
          __builtin_bit_cast(unsigned, __builtin_fmaxf(int(__bits[__c]) * __t.__scale, -1.0f));
  }
  return __bits;
}

template <class __T> __CROSSLANE_DEVICE __T __texel_of(__colour __bits) {
  typedef typename __texel<__T>::__channel __Channel;
  static_assert(__texel<__T>::__channels != 0, "a texture cannot be read as this type");
  __Channel __channels[__texel<__T>::__channels];
#pragma unroll
  for (int __c = 0; __c < __texel<__T>::__channels; ++__c) {
    const unsigned __word = __bits[__c];
    __channels[__c] = int(__texel<__T>::__kind) == __texture::__float_kind
                          ? __Channel(__builtin_bit_cast(float, __word))
                          : __Channel(__word);
  }
  return __builtin_bit_cast(__T, __channels);
}

// The two texels about a coordinate, along one axis. The nearest filter takes the first.
struct __neighbours {
  __CROSSLANE_DEVICE __neighbours(const __texture &__t, int __axis, float __at, bool __is_linear)
      : __size(__t.__extent[__axis]), __mode(__t.__addressing[__axis]) {
    if (__mode == __texture::__wrap)
      __at -= __builtin_floorf(__at);
    else if (__mode == __texture::__mirror)
      __at = __builtin_fabsf(__at - 2 * __builtin_rintf(0.5f * __at));
    if (__t.__is_normalised)
      __at *= __size;
    __at = __builtin_fminf(__builtin_fmaxf(__is_linear ? __at - 0.5f : __at, -2.0f), __size);
    const float __whole = __builtin_floorf(__at);
    __first = int(__whole);
    // The hardware keeps eight bits of the fraction.
    __fraction = __builtin_floorf((__at - __whole) * 256 + 0.5f) / 256;
  }

  __CROSSLANE_DEVICE int __index(bool __second) const {
    const int __at = __first + __second;
    return __mode != __texture::__wrap ? __at : __at < 0 ? __size - 1 : __at >= __size ? 0 : __at;
  }
  __CROSSLANE_DEVICE bool __is_border(bool __second) const {
    return (__mode == __texture::__border) & (unsigned(__index(__second)) >= unsigned(__size));
  }
  __CROSSLANE_DEVICE float __weight(bool __second) const {
    return __second ? __fraction : 1 - __fraction;
  }

  int __size, __mode, __first;
  float __fraction;
};

// Bit n of the corner chooses the second neighbour along axis n.
template <class __T, int __axes>
__CROSSLANE_DEVICE __colour __corner_of(const __texture &__t, const __neighbours &__xs,
                                        const __neighbours &__ys, const __neighbours &__zs,
                                        int __layer, int __corner) {
  const bool __right = __corner & 1, __below = __corner & 2, __behind = __corner & 4;
  const __colour __bits =
      __load_texel<__T>(__t, __clamped(__xs.__index(__right), __xs.__size),
                        __axes > 1 ? __clamped(__ys.__index(__below), __ys.__size) : 0,
                        __clamped(__axes > 2 ? __zs.__index(__behind) : __layer, __t.__extent[2]));
  const bool __is_border = __xs.__is_border(__right) | (__axes > 1 && __ys.__is_border(__below)) |
                           (__axes > 2 && __zs.__is_border(__behind));
  const __colour __border = {__t.__border_bits[0], __t.__border_bits[1], __t.__border_bits[2],
                             __t.__border_bits[3]};
  return __is_border ? __border : __bits;
}

template <class __T, int __axes>
__CROSSLANE_DEVICE __colour __filter(const __texture &__t, float __x, float __y, float __z,
                                     int __layer) {
  const bool __is_linear = int(__texel<__T>::__kind) == __texture::__float_kind && __t.__is_linear;
  const __neighbours __xs(__t, 0, __x, __is_linear), __ys(__t, 1, __y, __is_linear),
      __zs(__t, 2, __z, __is_linear);
  __floats __sum = 0;
  __colour __bits;
  int __corner = 0;
  // The nearest filter is the first trip, so that each call has one copy of the decoder.
#pragma nounroll
  do {
    __bits = __corner_of<__T, __axes>(__t, __xs, __ys, __zs, __layer, __corner);
    const float __weight = __xs.__weight(__corner & 1) *
                           (__axes > 1 ? __ys.__weight(__corner & 2) : 1) *
                           (__axes > 2 ? __zs.__weight(__corner & 4) : 1);
    __sum += __weight == 0 ? __floats(0) : __weight * (__floats)__bits;
  } while (__is_linear & (++__corner < 1 << __axes));
  return __is_linear ? (__colour)__sum : __bits;
}

template <class __T, int __axes>
__CROSSLANE_DEVICE __T __sample(unsigned long long __object, float __x, float __y, float __z,
                                int __layer) {
  return __texel_of<__T>(__filter<__T, __axes>(__texture_at(__object), __x, __y, __z, __layer));
}

template <class __T, int __axes>
__CROSSLANE_DEVICE __T __sample(unsigned long long __object, float __x, float __y, float __z,
                                int __layer, float __level) {
  const __texture *__levels = &__texture_at(__object);
  __level =
      __builtin_fminf(__builtin_fmaxf(__level + __levels->__level_bias, __levels->__least_level),
                      __levels->__most_level);
  const bool __blends =
      int(__texel<__T>::__kind) == __texture::__float_kind && __levels->__blends_levels;
  const int __first = int(__blends ? __level : __level + 0.5f);
  const float __fraction = __blends ? __builtin_floorf((__level - __first) * 256) / 256 : 0;
  __colour __bits = __filter<__T, __axes>(__levels[__first], __x, __y, __z, __layer);
  if (__fraction != 0)
    __bits = (__colour)((1 - __fraction) * (__floats)__bits +
                        __fraction * (__floats)__filter<__T, __axes>(__levels[__first + 1], __x,
                                                                     __y, __z, __layer));
  return __texel_of<__T>(__bits);
}

// A direction picks a face of the cube, and a point on it.
template <class __T, class... __Level>
__CROSSLANE_DEVICE __T __sample_cube(unsigned long long __object, float __x, float __y, float __z,
                                     int __layer, __Level... __level) {
  const float __ax = __builtin_fabsf(__x), __ay = __builtin_fabsf(__y), __az = __builtin_fabsf(__z);
  const int __axis = __az >= __ax && __az >= __ay ? 2 : __ay >= __ax ? 1 : 0;
  const float __major = __axis == 0 ? __x : __axis == 1 ? __y : __z;
  const float __s = (__axis == 0 ? -__z : __x) / (__axis == 1 ? __ay : __major);
  const float __t = __axis == 1 ? __z / __major : -__y / __builtin_fabsf(__major);
  return __sample<__T, 2>(__object, (__s + 1) / 2, (__t + 1) / 2, 0,
                          6 * __layer + 2 * __axis + (__major < 0), __level...);
}

// One channel of the four texels that the linear filter would blend.
template <class __T>
__CROSSLANE_DEVICE __T __gather(unsigned long long __object, float __x, float __y, int __channel) {
  const __texture &__t = __texture_at(__object);
  const __neighbours __xs(__t, 0, __x, true), __ys(__t, 1, __y, true);
  __colour __bits;
  for (int __i = 0; __i < 4; ++__i)
    __bits[__i] =
        __corner_of<__T, 2>(__t, __xs, __ys, __ys, 0, 0x0132 >> 4 * __i & 3)[__channel & 3];
  return __texel_of<__T>(__bits);
}

template <class __T> __CROSSLANE_DEVICE __T __fetch(unsigned long long __object, int __x) {
  const __texture &__t = __texture_at(__object);
  if (unsigned(__x) >= unsigned(__t.__extent[0]))
    return __T();
  if (__t.__channel_bytes == sizeof(typename __texel<__T>::__channel) &&
      __t.__channels == __texel<__T>::__channels)
    return ((const __T *)__t.__data)[__x];
  return __texel_of<__T>(__load_texel<__T>(__t, __x, 0, 0));
}

// Null for a place outside a surface that is to read as zero. A surface's x counts bytes.
template <class __T>
__CROSSLANE_DEVICE __T *__surface_place(unsigned long long __object, int __x, int __y, int __z,
                                        int __boundary) {
  enum { __zero, __clamp, __trap };
  const __texture &__t = __texture_at(__object);
  const int __inner_x =
      __clamped(__x, __t.__extent[0] * __t.__channels * __t.__channel_bytes - int(sizeof(__T) - 1));
  const int __inner_y = __clamped(__y, __t.__extent[1]),
            __inner_z = __clamped(__z, __t.__extent[2]);
  if (__boundary != __clamp && ((__inner_x != __x) | (__inner_y != __y) | (__inner_z != __z))) {
    if (__boundary == __trap)
      __crosslane_trap();
    return nullptr;
  }
  return (__T *)(__t.__data + __inner_x + __inner_y * __t.__row_pitch +
                 __inner_z * __t.__slice_pitch);
}

} // namespace __crosslane
