// The global min and max of host and device code. Mixed signedness compares as unsigned, and a
// NaN loses to a number.
#pragma once

#include "../qualifiers.h"

#define __CROSSLANE_INTEGER_PAIR(minName, maxName, Result, X, Y)                                   \
  __CROSSLANE_HOST_DEVICE_DEFAULT constexpr Result minName(X __x, Y __y) {                         \
    return __builtin_elementwise_min(static_cast<Result>(__x), static_cast<Result>(__y));          \
  }                                                                                                \
  __CROSSLANE_HOST_DEVICE_DEFAULT constexpr Result maxName(X __x, Y __y) {                         \
    return __builtin_elementwise_max(static_cast<Result>(__x), static_cast<Result>(__y));          \
  }

#define __CROSSLANE_ROW(T)                                                                         \
  __CROSSLANE_INTEGER_PAIR(min, max, T, T, T)                                                      \
  __CROSSLANE_INTEGER_PAIR(min, max, unsigned T, unsigned T, unsigned T)                           \
  __CROSSLANE_INTEGER_PAIR(min, max, unsigned T, T, unsigned T)                                    \
  __CROSSLANE_INTEGER_PAIR(min, max, unsigned T, unsigned T, T)
__CROSSLANE_ROW(int)
__CROSSLANE_ROW(long)
__CROSSLANE_ROW(long long)
#undef __CROSSLANE_ROW

#define __CROSSLANE_ROW(prefix, T) __CROSSLANE_INTEGER_PAIR(prefix##min, prefix##max, T, T, T)
__CROSSLANE_ROW(u, unsigned)
__CROSSLANE_ROW(ll, long long)
__CROSSLANE_ROW(ull, unsigned long long)
#undef __CROSSLANE_ROW
#undef __CROSSLANE_INTEGER_PAIR

#define __CROSSLANE_ROW(Result, f, X, Y)                                                           \
  __CROSSLANE_HOST_DEVICE_DEFAULT constexpr Result min(X __x, Y __y) {                             \
    return __builtin_fmin##f(__x, __y);                                                            \
  }                                                                                                \
  __CROSSLANE_HOST_DEVICE_DEFAULT constexpr Result max(X __x, Y __y) {                             \
    return __builtin_fmax##f(__x, __y);                                                            \
  }
__CROSSLANE_ROW(float, f, float, float)
__CROSSLANE_ROW(double, , double, double)
__CROSSLANE_ROW(double, , float, double)
__CROSSLANE_ROW(double, , double, float)
#undef __CROSSLANE_ROW
