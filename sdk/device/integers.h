// Intrinsics on the bits of an integer, and integer arithmetic that C has no operator for.
#pragma once

#include "qualifiers.h"

namespace __crosslane {

// One byte of the eight in two words.
__CROSSLANE_DEVICE unsigned __pick_byte(unsigned __low, unsigned __high, unsigned __selector) {
  return (__selector & 4 ? __high : __low) >> 8 * (__selector & 3) & 0xff;
}

// The position of the nth set bit from the bottom, counting from 1, or -1. A binary search.
template <class __Word> __CROSSLANE_DEVICE int __nth_set_bit(__Word __bits, unsigned __n) {
  int __position = 0;
#pragma unroll
  for (int __step = 4 * sizeof(__Word); __step > 0; __step /= 2) {
    const __Word __below = __bits & ((__Word(1) << (__position + __step)) - 1);
    __position += unsigned(__builtin_popcountg(__below)) < __n ? __step : 0;
  }
  return unsigned(__builtin_popcountg(__bits)) < __n ? -1 : __position;
}

template <class __Word>
__CROSSLANE_DEVICE int __find_set_bit(__Word __bits, unsigned __base, int __offset) {
  const int __top = 8 * sizeof(__Word) - 1;
  const __Word __at_base = __Word(1) << __base;
  const int __upwards = __nth_set_bit<__Word>(__bits & -__at_base, __offset);
  const int __downwards = __nth_set_bit<__Word>(
      __builtin_elementwise_bitreverse(__bits & (2 * __at_base - 1)), -unsigned(__offset));
  if (__offset == 0)
    return __bits & __at_base ? int(__base) : -1;
  return __offset > 0 ? __upwards : __downwards < 0 ? -1 : __top - __downwards;
}

} // namespace __crosslane

__CROSSLANE_DEVICE_DEFAULT int __popc(unsigned __x) { return __builtin_popcount(__x); }
__CROSSLANE_DEVICE_DEFAULT int __popcll(unsigned long long __x) {
  return __builtin_popcountll(__x);
}
__CROSSLANE_DEVICE_DEFAULT int __clz(int __x) { return __builtin_clzg(unsigned(__x), 32); }
__CROSSLANE_DEVICE_DEFAULT int __clzll(long long __x) {
  return __builtin_clzg((unsigned long long)__x, 64);
}
__CROSSLANE_DEVICE_DEFAULT int __ffs(int __x) { return __builtin_ffs(__x); }
__CROSSLANE_DEVICE_DEFAULT int __ffsll(long long __x) { return __builtin_ffsll(__x); }
__CROSSLANE_DEVICE_DEFAULT unsigned __fns(unsigned __mask, unsigned __base, int __offset) {
  return __crosslane::__find_set_bit(__mask, __base, __offset);
}

__CROSSLANE_DEVICE_DEFAULT unsigned __brev(unsigned __x) { return __builtin_bitreverse32(__x); }
__CROSSLANE_DEVICE_DEFAULT unsigned long long __brevll(unsigned long long __x) {
  return __builtin_bitreverse64(__x);
}
__CROSSLANE_HOST_DEVICE_DEFAULT unsigned short __nv_bswap16(unsigned short __x) {
  return __builtin_bswap16(__x);
}
__CROSSLANE_HOST_DEVICE_DEFAULT unsigned __nv_bswap32(unsigned __x) {
  return __builtin_bswap32(__x);
}
__CROSSLANE_HOST_DEVICE_DEFAULT unsigned long long __nv_bswap64(unsigned long long __x) {
  return __builtin_bswap64(__x);
}
__CROSSLANE_DEVICE_DEFAULT unsigned __byte_perm(unsigned __x, unsigned __y, unsigned __selectors) {
  using __crosslane::__pick_byte;
  return __pick_byte(__x, __y, __selectors) | __pick_byte(__x, __y, __selectors >> 4) << 8 |
         __pick_byte(__x, __y, __selectors >> 8) << 16 |
         __pick_byte(__x, __y, __selectors >> 12) << 24;
}

__CROSSLANE_DEVICE_DEFAULT unsigned __funnelshift_l(unsigned __low, unsigned __high,
                                                    unsigned __count) {
  return __builtin_elementwise_fshl(__high, __low, __count);
}
__CROSSLANE_DEVICE_DEFAULT unsigned __funnelshift_r(unsigned __low, unsigned __high,
                                                    unsigned __count) {
  return __builtin_elementwise_fshr(__high, __low, __count);
}
__CROSSLANE_DEVICE_DEFAULT unsigned __funnelshift_lc(unsigned __low, unsigned __high,
                                                     unsigned __count) {
  return __count < 32 ? __funnelshift_l(__low, __high, __count) : __low;
}
__CROSSLANE_DEVICE_DEFAULT unsigned __funnelshift_rc(unsigned __low, unsigned __high,
                                                     unsigned __count) {
  return __count < 32 ? __funnelshift_r(__low, __high, __count) : __high;
}

__CROSSLANE_DEVICE_DEFAULT int __mul24(int __x, int __y) {
  return unsigned(int(unsigned(__x) << 8) >> 8) * unsigned(int(unsigned(__y) << 8) >> 8);
}
__CROSSLANE_DEVICE_DEFAULT unsigned __umul24(unsigned __x, unsigned __y) {
  return (__x & 0xffffff) * (__y & 0xffffff);
}
__CROSSLANE_DEVICE_DEFAULT int __mulhi(int __x, int __y) { return (long long)__x * __y >> 32; }
__CROSSLANE_DEVICE_DEFAULT unsigned __umulhi(unsigned __x, unsigned __y) {
  return (unsigned long long)__x * __y >> 32;
}
// From 32-bit halves, because vector units have no 128-bit product.
__CROSSLANE_DEVICE_DEFAULT unsigned long long __umul64hi(unsigned long long __x,
                                                         unsigned long long __y) {
  const unsigned long long __x0 = unsigned(__x), __x1 = __x >> 32;
  const unsigned long long __y0 = unsigned(__y), __y1 = __y >> 32;
  const unsigned long long __middle = __x1 * __y0 + (__x0 * __y0 >> 32);
  return __x1 * __y1 + (__middle >> 32) + ((__x0 * __y1 + unsigned(__middle)) >> 32);
}
__CROSSLANE_DEVICE_DEFAULT long long __mul64hi(long long __x, long long __y) {
  return __umul64hi(__x, __y) - (__x >> 63 & __y) - (__y >> 63 & __x);
}

__CROSSLANE_DEVICE_DEFAULT unsigned __sad(int __x, int __y, unsigned __sum) {
  return __sum + __builtin_elementwise_max(__x, __y) - __builtin_elementwise_min(__x, __y);
}
__CROSSLANE_DEVICE_DEFAULT unsigned __usad(unsigned __x, unsigned __y, unsigned __sum) {
  return __sum + __builtin_elementwise_max(__x, __y) - __builtin_elementwise_min(__x, __y);
}

// Averages that cannot overflow, rounded down and (with an r) up.
__CROSSLANE_DEVICE_DEFAULT int __hadd(int __x, int __y) { return (__x & __y) + ((__x ^ __y) >> 1); }
__CROSSLANE_DEVICE_DEFAULT int __rhadd(int __x, int __y) {
  return (__x | __y) - ((__x ^ __y) >> 1);
}
__CROSSLANE_DEVICE_DEFAULT unsigned __uhadd(unsigned __x, unsigned __y) {
  return (__x & __y) + ((__x ^ __y) >> 1);
}
__CROSSLANE_DEVICE_DEFAULT unsigned __urhadd(unsigned __x, unsigned __y) {
  return (__x | __y) - ((__x ^ __y) >> 1);
}

#ifdef __HIPCC__
#define __CROSSLANE_BIT_FIELDS(bits, Word)                                                         \
  __CROSSLANE_DEVICE_DEFAULT Word __bitextract_u##bits(Word __x, unsigned __first,                 \
                                                       unsigned __count) {                         \
    return __x >> __first % bits & (((Word)1 << __count % bits) - 1);                              \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT Word __bitinsert_u##bits(Word __x, Word __field, unsigned __first,    \
                                                      unsigned __count) {                          \
    const Word __mask = (((Word)1 << __count % bits) - 1) << __first % bits;                       \
    return (__x & ~__mask) | (__field << __first % bits & __mask);                                 \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT int __fns##bits(Word __mask, unsigned __base, int __offset) {         \
    return __crosslane::__find_set_bit(__mask, __base, __offset);                                  \
  }

__CROSSLANE_BIT_FIELDS(32, __UINT32_TYPE__)
__CROSSLANE_BIT_FIELDS(64, __UINT64_TYPE__)
#undef __CROSSLANE_BIT_FIELDS
#endif
