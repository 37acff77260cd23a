// Warp intrinsics. A form without a mask acts on the lanes that reach it together.
#pragma once

#include "lanes.h"

__CROSSLANE_DEVICE_DEFAULT __crosslane::__mask_result __activemask() {
  return __crosslane_warp_active();
}
__CROSSLANE_DEVICE_DEFAULT void __syncwarp(__crosslane::__mask __mask = 0xffffffff) {
  __crosslane_warp_sync(__mask);
}

#define __CROSSLANE_VOTE(Result, name, result)                                                     \
  __CROSSLANE_DEVICE_DEFAULT Result name##_sync(__crosslane::__mask __mask, int __predicate) {     \
    return result;                                                                                 \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT Result name(int __predicate) {                                        \
    return name##_sync(__activemask(), __predicate);                                               \
  }

__CROSSLANE_VOTE(__crosslane::__mask_result, __ballot,
                 __crosslane_warp_ballot(__mask, __predicate != 0))
__CROSSLANE_VOTE(int, __any, __crosslane_warp_ballot(__mask, __predicate != 0) != 0)
__CROSSLANE_VOTE(int, __all, __crosslane_warp_ballot(__mask, __predicate == 0) == 0)
__CROSSLANE_DEVICE_DEFAULT int __uni_sync(__crosslane::__mask __mask, int __predicate) {
  const int __all_true = __all_sync(__mask, __predicate);
  return __all_true | !__any_sync(__mask, __predicate);
}

#define __CROSSLANE_SHUFFLE(T, direction, Operand)                                                 \
  __CROSSLANE_DEVICE_DEFAULT T __shfl##direction##_sync(__crosslane::__mask __mask, T __value,     \
                                                        Operand __operand,                         \
                                                        int __width = __CROSSLANE_WARP_SIZE__) {   \
    return __crosslane::__shuffle(__mask, __value,                                                 \
                                  __crosslane::__source##direction(__operand, __width));           \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT T __shfl##direction(T __value, Operand __operand,                     \
                                                 int __width = __CROSSLANE_WARP_SIZE__) {          \
    return __crosslane::__shuffle(__crosslane_warp_active(), __value,                              \
                                  __crosslane::__source##direction(__operand, __width));           \
  }

// One overload for each type, so that narrow integers promote and programs can add templates. The
// 16-bit floating-point types use this too.
#define __CROSSLANE_SHUFFLES(T)                                                                    \
  __CROSSLANE_SHUFFLE(T, , int)                                                                    \
  __CROSSLANE_SHUFFLE(T, _up, unsigned)                                                            \
  __CROSSLANE_SHUFFLE(T, _down, unsigned)                                                          \
  __CROSSLANE_SHUFFLE(T, _xor, int)

#define __CROSSLANE_EXCHANGES(T)                                                                   \
  __CROSSLANE_SHUFFLES(T)                                                                          \
  __CROSSLANE_DEVICE_DEFAULT __crosslane::__mask_result __match_any_sync(                          \
      __crosslane::__mask __mask, T __value) {                                                     \
    return __crosslane::__match_any(__mask, __value);                                              \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT __crosslane::__mask_result __match_all_sync(                          \
      __crosslane::__mask __mask, T __value, int *__agree) {                                       \
    return __crosslane::__match_all(__mask, __value, __agree);                                     \
  }

__CROSSLANE_EXCHANGES(int)
__CROSSLANE_EXCHANGES(unsigned)
__CROSSLANE_EXCHANGES(long)
__CROSSLANE_EXCHANGES(unsigned long)
__CROSSLANE_EXCHANGES(long long)
__CROSSLANE_EXCHANGES(unsigned long long)
__CROSSLANE_EXCHANGES(float)
__CROSSLANE_EXCHANGES(double)

#define __CROSSLANE_REDUCE(operation, T, Arithmetic)                                               \
  __CROSSLANE_DEVICE_DEFAULT T __reduce_##operation##_sync(__crosslane::__mask __mask,             \
                                                           T __value) {                            \
    return __crosslane::__reduce<Arithmetic, __crosslane::__combine_##operation>(__mask, __value); \
  }

// Signed integers add as unsigned ones, which wrap.
#define __CROSSLANE_ARITHMETIC(T, Sum)                                                             \
  __CROSSLANE_REDUCE(add, T, Sum)                                                                  \
  __CROSSLANE_REDUCE(min, T, T)                                                                    \
  __CROSSLANE_REDUCE(max, T, T)
#define __CROSSLANE_BITWISE(T)                                                                     \
  __CROSSLANE_REDUCE(and, T, T)                                                                    \
  __CROSSLANE_REDUCE(or, T, T)                                                                     \
  __CROSSLANE_REDUCE(xor, T, T)

__CROSSLANE_ARITHMETIC(int, unsigned)
__CROSSLANE_ARITHMETIC(unsigned, unsigned)
__CROSSLANE_BITWISE(unsigned)

#ifdef __HIPCC__
__CROSSLANE_ARITHMETIC(long long, unsigned long long)
__CROSSLANE_ARITHMETIC(unsigned long long, unsigned long long)
__CROSSLANE_ARITHMETIC(float, float)
__CROSSLANE_ARITHMETIC(double, double)
__CROSSLANE_BITWISE(int)
__CROSSLANE_BITWISE(long long)
__CROSSLANE_BITWISE(unsigned long long)

template <class __T> __CROSSLANE_DEVICE unsigned long long __match_any(__T __value) {
  return __match_any_sync(__activemask(), __value);
}
template <class __T> __CROSSLANE_DEVICE unsigned long long __match_all(__T __value, int *__agree) {
  return __match_all_sync(__activemask(), __value, __agree);
}
__CROSSLANE_DEVICE_DEFAULT unsigned long long __ballot64(int __predicate) {
  return __ballot(__predicate);
}
__CROSSLANE_DEVICE_DEFAULT unsigned __lane_id() { return __crosslane_lane_index(); }
__CROSSLANE_DEVICE_DEFAULT unsigned long long __lanemask_eq() {
  return 1ull << __crosslane_lane_index();
}
__CROSSLANE_DEVICE_DEFAULT unsigned long long __lanemask_lt() {
  return (1ull << __crosslane_lane_index()) - 1;
}
__CROSSLANE_DEVICE_DEFAULT unsigned long long __lanemask_gt() {
  return ~1ull << __crosslane_lane_index() & __crosslane::__whole_warp;
}
#endif

#undef __CROSSLANE_VOTE
#undef __CROSSLANE_EXCHANGES
#undef __CROSSLANE_REDUCE
#undef __CROSSLANE_ARITHMETIC
#undef __CROSSLANE_BITWISE
