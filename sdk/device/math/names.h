// Makes each function visible wherever programs look for it, once host and device forms exist.
#pragma once

#include "host_functions.h"
#include "standard_overloads.h"

#include <math.h>
#include <stdlib.h>

// A using-declaration sees only what precedes it, so those of <cmath> and <math.h> are not enough
// when they came first. libstdc++ also lacks std::sqrtf and its kin before version 14.
#define __CROSSLANE_SHARE(name)                                                                    \
  namespace std {                                                                                  \
  using ::name;                                                                                    \
  using ::name##f;                                                                                 \
  }                                                                                                \
  using std::name;
#define __CROSSLANE_SHARE_ROUNDING(Result, name, rounding) __CROSSLANE_SHARE(name)
#define __CROSSLANE_SHARE_EXPONENT(name, Exponent) __CROSSLANE_SHARE(name)

// clang-format off
#define __CROSSLANE_OTHER_STANDARD_MATH(X) \
  X(copysign) X(fabs) X(fma) X(fmax) X(fmin) X(ilogb) X(modf) X(nan) X(pow) X(remquo)
// clang-format on

__CROSSLANE_UNARY_MATH(__CROSSLANE_SHARE)
__CROSSLANE_UNARY_FAST_MATH(__CROSSLANE_SHARE)
__CROSSLANE_UNARY_BUILTIN_MATH(__CROSSLANE_SHARE)
__CROSSLANE_BINARY_MATH(__CROSSLANE_SHARE)
__CROSSLANE_OTHER_STANDARD_MATH(__CROSSLANE_SHARE)
__CROSSLANE_INTEGER_ROUNDING_MATH(__CROSSLANE_SHARE_ROUNDING)
__CROSSLANE_EXPONENT_MATH(__CROSSLANE_SHARE_EXPONENT)

#undef __CROSSLANE_OTHER_STANDARD_MATH
#undef __CROSSLANE_SHARE_EXPONENT
#undef __CROSSLANE_SHARE_ROUNDING
#undef __CROSSLANE_SHARE

namespace std {
using ::abs;
using ::labs;
using ::llabs;
} // namespace std
using std::abs;

// The float overloads of the functions that C++ lacks.
#define __CROSSLANE_ROW(name)                                                                      \
  __CROSSLANE_HOST_DEVICE_DEFAULT float name(float __x) { return name##f(__x); }
__CROSSLANE_UNARY_EXTRA_MATH(__CROSSLANE_ROW)
__CROSSLANE_ROW(exp10)
__CROSSLANE_ROW(rsqrt)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(name)                                                                      \
  __CROSSLANE_HOST_DEVICE_DEFAULT float name(int __order, float __x) {                             \
    return name##f(__order, __x);                                                                  \
  }
__CROSSLANE_ROW(jn)
__CROSSLANE_ROW(yn)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(name)                                                                      \
  __CROSSLANE_HOST_DEVICE_DEFAULT void name(float __x, float *__sine, float *__cosine) {           \
    name##f(__x, __sine, __cosine);                                                                \
  }
__CROSSLANE_ROW(sincos)
__CROSSLANE_ROW(sincospi)
#undef __CROSSLANE_ROW
