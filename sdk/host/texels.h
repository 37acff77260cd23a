// What the runtime and device code agree on about textures. Built programs depend on it.
#pragma once

#include <vector_types.h>

#ifdef __cplusplus
extern "C++" {
namespace __crosslane {

/// A texture or surface object is the address of one of these for each level of detail.
struct __texture {
  enum { __signed_kind, __unsigned_kind, __float_kind };
  enum { __wrap, __clamp, __mirror, __border };

  char *__data;
  /// A slice is also a layer, or a face of a cube.
  long long __row_pitch, __slice_pitch;
  /// Width, height and slices; at least 1.
  int __extent[3];
  int __channel_bytes, __channels, __kind;
  /// What an integer is multiplied by, where it is read as a fraction. Otherwise 0.
  float __scale;
  int __is_normalised, __is_linear, __addressing[3];
  unsigned __border_bits[4];
  int __blends_levels;
  float __level_bias, __least_level, __most_level;
};

/// Of a type that is no texel, the kind is None.
template <class __T> struct __texel {
  typedef char __channel;
  enum { __channels = 0, __kind = 3 };
};

#define __CROSSLANE_TEXEL(T, Channel, count, kind, Fractions)                                      \
  template <> struct __texel<T> {                                                                  \
    typedef Channel __channel;                                                                     \
    typedef Fractions __fractions;                                                                 \
    enum { __channels = count, __kind = __texture::kind };                                         \
  };
#define __CROSSLANE_TEXELS(prefix, T, kind)                                                        \
  __CROSSLANE_TEXEL(T, T, 1, kind, float)                                                          \
  __CROSSLANE_TEXEL(prefix##1, T, 1, kind, float1)                                                 \
  __CROSSLANE_TEXEL(prefix##2, T, 2, kind, float2)                                                 \
  __CROSSLANE_TEXEL(prefix##4, T, 4, kind, float4)

__CROSSLANE_TEXEL(char, char, 1, __signed_kind, float)
__CROSSLANE_TEXELS(char, signed char, __signed_kind)
__CROSSLANE_TEXELS(uchar, unsigned char, __unsigned_kind)
__CROSSLANE_TEXELS(short, short, __signed_kind)
__CROSSLANE_TEXELS(ushort, unsigned short, __unsigned_kind)
__CROSSLANE_TEXELS(int, int, __signed_kind)
__CROSSLANE_TEXELS(uint, unsigned, __unsigned_kind)
__CROSSLANE_TEXELS(float, float, __float_kind)
#undef __CROSSLANE_TEXELS
#undef __CROSSLANE_TEXEL

} // namespace __crosslane
}
#endif
