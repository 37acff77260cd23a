// The API of one 16-bit floating-point format. The header that includes this defines:
//
//   __CROSSLANE_H, __CROSSLANE_H2   the type and its pair
//   __CROSSLANE_H_RAW, ..._H2_RAW   the same as plain bits, which C can use
//   __CROSSLANE_STEM                the type's name within the names of functions
//   __CROSSLANE_FORMAT              a format of formats.h
//   __CROSSLANE_NATIVE              Clang's own type of that format
//
// and, if the program asks, __CROSSLANE_NO_CONVERSIONS, __CROSSLANE_NO_OPERATORS and
// __CROSSLANE_NO_PAIR_OPERATORS.

#include <vector_functions.h>

typedef struct __align__(2) {
  unsigned short x;
} __CROSSLANE_H_RAW;

typedef struct __align__(4) {
  unsigned short x, y;
} __CROSSLANE_H2_RAW;

#ifdef __cplusplus
extern "C++" {
#include "formats.h"

#define __CROSSLANE_JOIN(before, stem, after) before##stem##after
#define __CROSSLANE_EXPAND_AND_JOIN(before, stem, after) __CROSSLANE_JOIN(before, stem, after)
#define __CROSSLANE_NAME(before, after) __CROSSLANE_EXPAND_AND_JOIN(before, __CROSSLANE_STEM, after)
#define __CROSSLANE_CODEC __crosslane::__float16<__crosslane::__CROSSLANE_FORMAT>
#define __CROSSLANE_FROM_BITS(...) __CROSSLANE_H(__CROSSLANE_H_RAW{__VA_ARGS__})
#define __CROSSLANE_WIDE(value) __CROSSLANE_CODEC::__widen(value.__x)
#define __CROSSLANE_FUNCTION __CROSSLANE_HOST_DEVICE_DEFAULT

#include "types.inc"

#include "arithmetic.inc"
#include "comparisons.inc"
#include "conversions.inc"
#include "operators.inc"
#ifdef __CROSSLANE_KERNEL_LANGUAGE__
#include "device_only.inc"
#endif

#undef __CROSSLANE_JOIN
#undef __CROSSLANE_EXPAND_AND_JOIN
#undef __CROSSLANE_NAME
#undef __CROSSLANE_CODEC
#undef __CROSSLANE_FROM_BITS
#undef __CROSSLANE_WIDE
#undef __CROSSLANE_FUNCTION
}
#endif

#undef __CROSSLANE_H
#undef __CROSSLANE_H2
#undef __CROSSLANE_H_RAW
#undef __CROSSLANE_H2_RAW
#undef __CROSSLANE_STEM
#undef __CROSSLANE_FORMAT
#undef __CROSSLANE_NATIVE
#undef __CROSSLANE_NO_CONVERSIONS
#undef __CROSSLANE_NO_OPERATORS
#undef __CROSSLANE_NO_PAIR_OPERATORS
