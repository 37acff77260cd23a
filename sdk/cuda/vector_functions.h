/* make_char1 to make_double4, for C and C++. */
#pragma once

#include "vector_types.h"

#ifdef __cplusplus
#define __CROSSLANE_MAKER __CROSSLANE_HOST_DEVICE
#else
#define __CROSSLANE_MAKER static __CROSSLANE_INLINE
#endif

#define __CROSSLANE_MAKE(name, parameters, ...)                                                    \
  __CROSSLANE_MAKER name make_##name parameters {                                                  \
    name __vector = {__VA_ARGS__};                                                                 \
    return __vector;                                                                               \
  }

#define __CROSSLANE_MAKE_4(name, T)                                                                \
  __CROSSLANE_MAKE(name, (T __x, T __y, T __z, T __w), __x, __y, __z, __w)

#define __CROSSLANE_FAMILY(prefix, T)                                                              \
  __CROSSLANE_MAKE(prefix##1, (T __x), __x)                                                        \
  __CROSSLANE_MAKE(prefix##2, (T __x, T __y), __x, __y)                                            \
  __CROSSLANE_MAKE(prefix##3, (T __x, T __y, T __z), __x, __y, __z)                                \
  __CROSSLANE_MAKE_4(prefix##4, T)

#define __CROSSLANE_WIDE_FAMILY(prefix, T)                                                         \
  __CROSSLANE_MAKE_4(prefix##4_16a, T)                                                             \
  __CROSSLANE_MAKE_4(prefix##4_32a, T)

__CROSSLANE_VECTOR_FAMILIES(__CROSSLANE_FAMILY)
__CROSSLANE_WIDE_VECTOR_FAMILIES(__CROSSLANE_WIDE_FAMILY)

#undef __CROSSLANE_MAKER
#undef __CROSSLANE_MAKE
#undef __CROSSLANE_MAKE_4
#undef __CROSSLANE_FAMILY
#undef __CROSSLANE_WIDE_FAMILY
