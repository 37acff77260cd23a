// tex2D, surf2Dwrite and their kin, for objects and for references.
#pragma once

#include "sampling.h"

#define __CROSSLANE_LIST(...) __VA_ARGS__

#ifdef __CROSSLANE_TEXTURE_REFERENCES__
namespace __crosslane {

template <class __T, int __mode> struct __read_as {
  typedef typename __texel<__T>::__fractions __type;
};
template <class __T> struct __read_as<__T, 0> {
  typedef __T __type;
};

template <class __Reference>
__CROSSLANE_DEVICE unsigned long long __object_of(const __Reference &__reference) {
  return reinterpret_cast<const unsigned long long &>(__reference);
}

} // namespace __crosslane

#define __CROSSLANE_BY_REFERENCE(name, parameters, ...)                                            \
  template <class __E, int __type, decltype(textureReference::readMode) __mode,                    \
            class __T = typename __crosslane::__read_as<__E, __mode>::__type>                      \
  __CROSSLANE_DEVICE __T name(const texture<__E, __type, __mode> &__reference,                     \
                              __CROSSLANE_LIST parameters) {                                       \
    const unsigned long long __object = __crosslane::__object_of(__reference);                     \
    return __crosslane::__VA_ARGS__;                                                               \
  }
#define __CROSSLANE_SURFACE_REFERENCES(prefix)                                                     \
  template <class __T, class __E, int __type, class... __Rest>                                     \
  __CROSSLANE_DEVICE __T prefix##read(const surface<__E, __type> &__s, __Rest... __rest) {         \
    return prefix##read<__T>(__crosslane::__object_of(__s), __rest...);                            \
  }                                                                                                \
  template <class __T, class __E, int __type, class... __Rest>                                     \
  __CROSSLANE_DEVICE void prefix##read(__T *__to, const surface<__E, __type> &__s,                 \
                                       __Rest... __rest) {                                         \
    *__to = prefix##read<__T>(__crosslane::__object_of(__s), __rest...);                           \
  }                                                                                                \
  template <class __T, class __E, int __type, class... __Rest>                                     \
  __CROSSLANE_DEVICE void prefix##write(__T __value, const surface<__E, __type> &__s,              \
                                        __Rest... __rest) {                                        \
    prefix##write(__value, __crosslane::__object_of(__s), __rest...);                              \
  }
#else
#define __CROSSLANE_BY_REFERENCE(...)
#define __CROSSLANE_SURFACE_REFERENCES(prefix)
#endif

#define __CROSSLANE_BY_OBJECT(name, parameters, ...)                                               \
  template <class __T>                                                                             \
  __CROSSLANE_DEVICE __T name(unsigned long long __object, __CROSSLANE_LIST parameters) {          \
    return __crosslane::__VA_ARGS__;                                                               \
  }                                                                                                \
  template <class __T>                                                                             \
  __CROSSLANE_DEVICE void name(__T *__to, unsigned long long __object,                             \
                               __CROSSLANE_LIST parameters) {                                      \
    *__to = __crosslane::__VA_ARGS__;                                                              \
  }
#define __CROSSLANE_READ(...)                                                                      \
  __CROSSLANE_BY_OBJECT(__VA_ARGS__) __CROSSLANE_BY_REFERENCE(__VA_ARGS__)
#define __CROSSLANE_READS(name, parameters, function, ...)                                         \
  __CROSSLANE_READ(name, parameters, __CROSSLANE_LIST function(__object, __VA_ARGS__))             \
  __CROSSLANE_READ(name##Lod, (__CROSSLANE_LIST parameters, float __level),                        \
                   __CROSSLANE_LIST function(__object, __VA_ARGS__, __level))

__CROSSLANE_READ(tex1Dfetch, (int __x), __fetch<__T>(__object, __x))
__CROSSLANE_BY_OBJECT(tex2Dgather, (float __x, float __y, int __channel = 0),
                      __gather<__T>(__object, __x, __y, __channel))
__CROSSLANE_READS(tex1D, (float __x), (__sample<__T, 1>), __x, 0, 0, 0)
__CROSSLANE_READS(tex2D, (float __x, float __y), (__sample<__T, 2>), __x, __y, 0, 0)
__CROSSLANE_READS(tex3D, (float __x, float __y, float __z), (__sample<__T, 3>), __x, __y, __z, 0)
__CROSSLANE_READS(tex1DLayered, (float __x, int __layer), (__sample<__T, 1>), __x, 0, 0, __layer)
__CROSSLANE_READS(tex2DLayered, (float __x, float __y, int __layer), (__sample<__T, 2>), __x, __y,
                  0, __layer)
__CROSSLANE_READS(texCubemap, (float __x, float __y, float __z), (__sample_cube<__T>), __x, __y,
                  __z, 0)
__CROSSLANE_READS(texCubemapLayered, (float __x, float __y, float __z, int __layer),
                  (__sample_cube<__T>), __x, __y, __z, __layer)

// The last parameter is a boundary mode, by default the one that traps.
#define __CROSSLANE_SURFACE(prefix, parameters, ...)                                               \
  template <class __T>                                                                             \
  __CROSSLANE_DEVICE void prefix##read(__T *__to, unsigned long long __object,                     \
                                       __CROSSLANE_LIST parameters, int __boundary = 2) {          \
    const __T *__place = __crosslane::__surface_place<__T>(__object, __VA_ARGS__, __boundary);     \
    *__to = __place ? *__place : __T();                                                            \
  }                                                                                                \
  template <class __T>                                                                             \
  __CROSSLANE_DEVICE __T prefix##read(unsigned long long __object, __CROSSLANE_LIST parameters,    \
                                      int __boundary = 2) {                                        \
    const __T *__place = __crosslane::__surface_place<__T>(__object, __VA_ARGS__, __boundary);     \
    return __place ? *__place : __T();                                                             \
  }                                                                                                \
  template <class __T>                                                                             \
  __CROSSLANE_DEVICE void prefix##write(__T __value, unsigned long long __object,                  \
                                        __CROSSLANE_LIST parameters, int __boundary = 2) {         \
    if (__T *__place = __crosslane::__surface_place<__T>(__object, __VA_ARGS__, __boundary))       \
      *__place = __value;                                                                          \
  }                                                                                                \
  __CROSSLANE_SURFACE_REFERENCES(prefix)

__CROSSLANE_SURFACE(surf1D, (int __x), __x, 0, 0)
__CROSSLANE_SURFACE(surf2D, (int __x, int __y), __x, __y, 0)
__CROSSLANE_SURFACE(surf3D, (int __x, int __y, int __z), __x, __y, __z)
__CROSSLANE_SURFACE(surf1DLayered, (int __x, int __layer), __x, 0, __layer)
__CROSSLANE_SURFACE(surf2DLayered, (int __x, int __y, int __layer), __x, __y, __layer)
__CROSSLANE_SURFACE(surfCubemap, (int __x, int __y, int __face), __x, __y, __face)
__CROSSLANE_SURFACE(surfCubemapLayered, (int __x, int __y, int __face), __x, __y, __face)

#undef __CROSSLANE_SURFACE
#undef __CROSSLANE_SURFACE_REFERENCES
#undef __CROSSLANE_READS
#undef __CROSSLANE_READ
#undef __CROSSLANE_BY_OBJECT
#undef __CROSSLANE_BY_REFERENCE
#undef __CROSSLANE_LIST
