/* The short vectors (char1 to double4) and dim3, for C and C++. */
#pragma once
#define __VECTOR_TYPES_H__ /* Programs test this before they define the types themselves. */

#include "crosslane/device/qualifiers.h"

/* ROW(prefix of the vectors' names, element) */
#define __CROSSLANE_VECTOR_FAMILIES(ROW)                                                           \
  ROW(char, signed char)                                                                           \
  ROW(uchar, unsigned char)                                                                        \
  ROW(short, short)                                                                                \
  ROW(ushort, unsigned short)                                                                      \
  ROW(int, int)                                                                                    \
  ROW(uint, unsigned int)                                                                          \
  ROW(float, float)                                                                                \
  __CROSSLANE_WIDE_VECTOR_FAMILIES(ROW)

/* The families whose vector of four also comes with its alignment in its name. */
#define __CROSSLANE_WIDE_VECTOR_FAMILIES(ROW)                                                      \
  ROW(long, long)                                                                                  \
  ROW(ulong, unsigned long)                                                                        \
  ROW(longlong, long long)                                                                         \
  ROW(ulonglong, unsigned long long)                                                               \
  ROW(double, double)

#define __CROSSLANE_VECTOR(name, bytes, ...)                                                       \
  typedef struct __align__(bytes) name {                                                           \
    __VA_ARGS__;                                                                                   \
  } name;

#define __CROSSLANE_FAMILY(prefix, T)                                                              \
  __CROSSLANE_VECTOR(prefix##1, sizeof(T), T x)                                                    \
  __CROSSLANE_VECTOR(prefix##2, 2 * sizeof(T), T x, y)                                             \
  __CROSSLANE_VECTOR(prefix##3, sizeof(T), T x, y, z)                                              \
  __CROSSLANE_VECTOR(prefix##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T x, y, z, w)

#define __CROSSLANE_WIDE_FAMILY(prefix, T)                                                         \
  __CROSSLANE_VECTOR(prefix##4_16a, 16, T x, y, z, w)                                              \
  __CROSSLANE_VECTOR(prefix##4_32a, 32, T x, y, z, w)

__CROSSLANE_VECTOR_FAMILIES(__CROSSLANE_FAMILY)
__CROSSLANE_WIDE_VECTOR_FAMILIES(__CROSSLANE_WIDE_FAMILY)

#undef __CROSSLANE_VECTOR
#undef __CROSSLANE_FAMILY
#undef __CROSSLANE_WIDE_FAMILY

#if defined(__cplusplus) && __cplusplus >= 201103L
#define __CROSSLANE_CONSTEXPR constexpr
#else
#define __CROSSLANE_CONSTEXPR
#endif

#ifdef __cplusplus
struct dim3 {
  unsigned int x, y, z;

  __CROSSLANE_HOST_DEVICE __CROSSLANE_CONSTEXPR dim3(unsigned __x = 1, unsigned __y = 1,
                                                     unsigned __z = 1)
      : x(__x), y(__y), z(__z) {}
  __CROSSLANE_HOST_DEVICE __CROSSLANE_CONSTEXPR dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
#if __cplusplus >= 201103L
  __CROSSLANE_HOST_DEVICE constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
};
#else
typedef struct dim3 {
  unsigned int x, y, z;
} dim3;
#endif
