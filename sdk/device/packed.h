// Arithmetic on the two halves or four bytes of a word: the __v families and the dot products.
#pragma once

#include "rounding.h"
#include <vector_types.h>

namespace __crosslane {
namespace __packed {

using __s2 = short;
using __u2 = unsigned short;
using __s4 = signed char;
using __u4 = unsigned char;

// Operations on elements widened to int, where none can overflow.
using __operation = int(int, int);

#define __CROSSLANE_OPERATION(name, result)                                                        \
  __CROSSLANE_HOST_DEVICE int name(int __a, int __b) { return result; }

__CROSSLANE_OPERATION(__add, __a + __b)
__CROSSLANE_OPERATION(__sub, __a - __b)
__CROSSLANE_OPERATION(__mul, __a *__b)
__CROSSLANE_OPERATION(__min, __builtin_elementwise_min(__a, __b))
__CROSSLANE_OPERATION(__max, __builtin_elementwise_max(__a, __b))
__CROSSLANE_OPERATION(__absdiff, __builtin_elementwise_abs(__a - __b))
__CROSSLANE_OPERATION(__avg, (__a + __b + (__a + __b >= 0)) >> 1)
__CROSSLANE_OPERATION(__halve, (__a + __b) >> 1)
__CROSSLANE_OPERATION(__eq, -(__a == __b))
__CROSSLANE_OPERATION(__ne, -(__a != __b))
__CROSSLANE_OPERATION(__lt, -(__a < __b))
__CROSSLANE_OPERATION(__le, -(__a <= __b))
__CROSSLANE_OPERATION(__gt, -(__a > __b))
__CROSSLANE_OPERATION(__ge, -(__a >= __b))
#undef __CROSSLANE_OPERATION

template <class __T, __operation __apply> __CROSSLANE_HOST_DEVICE int __saturate(int __a, int __b) {
  return __max(__range<__T>::__min, __min(__apply(__a, __b), __range<__T>::__max));
}

template <class __T> __CROSSLANE_HOST_DEVICE int __element(unsigned __x, unsigned __index) {
  return __T(__x >> 8 * sizeof(__T) * __index);
}

template <class __T, __operation __apply>
__CROSSLANE_HOST_DEVICE unsigned __each(unsigned __a, unsigned __b) {
  unsigned __result = 0;
#pragma unroll
  for (unsigned __i = 0; __i < 4 / sizeof(__T); ++__i) {
    const __bits_t<__T> __part = __apply(__element<__T>(__a, __i), __element<__T>(__b, __i));
    __result |= unsigned(__part) << 8 * sizeof(__T) * __i;
  }
  return __result;
}

template <class __A, class __B, __operation __apply>
__CROSSLANE_HOST_DEVICE unsigned __sum(unsigned __a, unsigned __b, unsigned __total) {
#pragma unroll
  for (unsigned __i = 0; __i < 4 / sizeof(__A); ++__i)
    __total += __apply(__element<__A>(__a, __i), __element<__B>(__b, __i));
  return __total;
}

} // namespace __packed
} // namespace __crosslane

#define __CROSSLANE_PACKED(Result, name, parameters, ...)                                          \
  __CROSSLANE_HOST_DEVICE_DEFAULT Result name parameters {                                         \
    using namespace __crosslane::__packed;                                                         \
    return __VA_ARGS__;                                                                            \
  }
#define __CROSSLANE_UNARY(name, ...) __CROSSLANE_PACKED(unsigned, name, (unsigned __a), __VA_ARGS__)
#define __CROSSLANE_BINARY(name, ...)                                                              \
  __CROSSLANE_PACKED(unsigned, name, (unsigned __a, unsigned __b), __VA_ARGS__)

#define __CROSSLANE_COMPARISON(name, operation, T)                                                 \
  __CROSSLANE_BINARY(__vcmp##name, __each<T, operation>(__a, __b))                                 \
  __CROSSLANE_BINARY(__vset##name, __vcmp##name(__a, __b) & ~0u / __crosslane::__bits_t<T>(-1))

// sign is s or u, n the number of elements, and T the element.
#define __CROSSLANE_WITH_SIGN(sign, n, T)                                                          \
  __CROSSLANE_BINARY(__vadd##sign##s##n, __each<T, __saturate<T, __add>>(__a, __b))                \
  __CROSSLANE_BINARY(__vsub##sign##s##n, __each<T, __saturate<T, __sub>>(__a, __b))                \
  __CROSSLANE_BINARY(__vmin##sign##n, __each<T, __min>(__a, __b))                                  \
  __CROSSLANE_BINARY(__vmax##sign##n, __each<T, __max>(__a, __b))                                  \
  __CROSSLANE_BINARY(__vavg##sign##n, __each<T, __avg>(__a, __b))                                  \
  __CROSSLANE_BINARY(__vabsdiff##sign##n, __each<T, __absdiff>(__a, __b))                          \
  __CROSSLANE_BINARY(__vsad##sign##n, __sum<T, T, __absdiff>(__a, __b, 0))                         \
  __CROSSLANE_COMPARISON(lt##sign##n, __lt, T)                                                     \
  __CROSSLANE_COMPARISON(le##sign##n, __le, T)                                                     \
  __CROSSLANE_COMPARISON(gt##sign##n, __gt, T)                                                     \
  __CROSSLANE_COMPARISON(ge##sign##n, __ge, T)

#define __CROSSLANE_WITH_COUNT(n)                                                                  \
  __CROSSLANE_WITH_SIGN(s, n, __s##n)                                                              \
  __CROSSLANE_WITH_SIGN(u, n, __u##n)                                                              \
  __CROSSLANE_COMPARISON(eq##n, __eq, __u##n)                                                      \
  __CROSSLANE_COMPARISON(ne##n, __ne, __u##n)                                                      \
  __CROSSLANE_BINARY(__vadd##n, __each<__u##n, __add>(__a, __b))                                   \
  __CROSSLANE_BINARY(__vsub##n, __each<__u##n, __sub>(__a, __b))                                   \
  __CROSSLANE_BINARY(__vhaddu##n, __each<__u##n, __halve>(__a, __b))                               \
  __CROSSLANE_UNARY(__vabs##n, __vabsdiffs##n(__a, 0))                                             \
  __CROSSLANE_UNARY(__vabsss##n, __each<__s##n, __saturate<__s##n, __absdiff>>(__a, 0))            \
  __CROSSLANE_UNARY(__vneg##n, __vsub##n(0, __a))                                                  \
  __CROSSLANE_UNARY(__vnegss##n, __vsubss##n(0, __a))

__CROSSLANE_WITH_COUNT(2)
__CROSSLANE_WITH_COUNT(4)

// Dot products take words, or vectors of the same bytes.
#define __CROSSLANE_DOT(name, Word, VectorA, VectorB, A, B, skippedBits)                           \
  __CROSSLANE_PACKED(Word, name, (Word __a, Word __b, Word __c),                                   \
                     __sum<A, B, __mul>(__a, __b >> skippedBits, __c))                             \
  __CROSSLANE_PACKED(Word, name, (VectorA __a, VectorB __b, Word __c),                             \
                     name(__builtin_bit_cast(Word, __a), __builtin_bit_cast(Word, __b), __c))

__CROSSLANE_DOT(__dp4a, int, char4, char4, __s4, __s4, 0)
__CROSSLANE_DOT(__dp4a, unsigned, uchar4, uchar4, __u4, __u4, 0)
__CROSSLANE_DOT(__dp2a_lo, int, short2, char4, __s2, __s4, 0)
__CROSSLANE_DOT(__dp2a_lo, unsigned, ushort2, uchar4, __u2, __u4, 0)
__CROSSLANE_DOT(__dp2a_hi, int, short2, char4, __s2, __s4, 16)
__CROSSLANE_DOT(__dp2a_hi, unsigned, ushort2, uchar4, __u2, __u4, 16)

// The dynamic programming instructions. pick is min or max, and best computes it for two words.
#define __CROSSLANE_FUSED(pick, suffix, Word, best, sum)                                           \
  __CROSSLANE_PACKED(Word, __vi##pick##3_##suffix, (Word __a, Word __b, Word __c),                 \
                     best(best(__a, __b), __c))                                                    \
  __CROSSLANE_PACKED(Word, __viadd##pick##_##suffix, (Word __a, Word __b, Word __c),               \
                     best(Word(sum), __c))

#define __CROSSLANE_RELU(pick, suffix, Word, best, largest)                                        \
  __CROSSLANE_PACKED(Word, __vi##pick##_##suffix##_relu, (Word __a, Word __b),                     \
                     largest(best(__a, __b), 0))                                                   \
  __CROSSLANE_PACKED(Word, __vi##pick##3_##suffix##_relu, (Word __a, Word __b, Word __c),          \
                     largest(__vi##pick##3_##suffix(__a, __b, __c), 0))                            \
  __CROSSLANE_PACKED(Word, __viadd##pick##_##suffix##_relu, (Word __a, Word __b, Word __c),        \
                     largest(__viadd##pick##_##suffix(__a, __b, __c), 0))

#define __CROSSLANE_PICK_WITH_SIGN(pick, sign, Word)                                               \
  __CROSSLANE_FUSED(pick, sign##32, Word, __builtin_elementwise_##pick, unsigned(__a) + __b)       \
  __CROSSLANE_FUSED(pick, sign##16x2, unsigned, __v##pick##sign##2, __vadd2(__a, __b))             \
  __CROSSLANE_HOST_DEVICE_DEFAULT Word __vib##pick##_##sign##32(Word __a, Word __b,                \
                                                                bool *__is_first) {                \
    *__is_first = __builtin_elementwise_##pick(__a, __b) == __a;                                   \
    return __builtin_elementwise_##pick(__a, __b);                                                 \
  }                                                                                                \
  __CROSSLANE_HOST_DEVICE_DEFAULT unsigned __vib##pick##_##sign##16x2(                             \
      unsigned __a, unsigned __b, bool *__high_is_first, bool *__low_is_first) {                   \
    const unsigned __best = __v##pick##sign##2(__a, __b);                                          \
    *__high_is_first = (__best ^ __a) >> 16 == 0;                                                  \
    *__low_is_first = (__best ^ __a) << 16 == 0;                                                   \
    return __best;                                                                                 \
  }

#define __CROSSLANE_PICK(pick)                                                                     \
  __CROSSLANE_PICK_WITH_SIGN(pick, s, int)                                                         \
  __CROSSLANE_PICK_WITH_SIGN(pick, u, unsigned)                                                    \
  __CROSSLANE_RELU(pick, s32, int, __##pick, __max)                                                \
  __CROSSLANE_RELU(pick, s16x2, unsigned, __v##pick##s2, __vmaxs2)

__CROSSLANE_PICK(min)
__CROSSLANE_PICK(max)

#undef __CROSSLANE_PACKED
#undef __CROSSLANE_UNARY
#undef __CROSSLANE_BINARY
#undef __CROSSLANE_COMPARISON
#undef __CROSSLANE_WITH_SIGN
#undef __CROSSLANE_WITH_COUNT
#undef __CROSSLANE_DOT
#undef __CROSSLANE_FUSED
#undef __CROSSLANE_RELU
#undef __CROSSLANE_PICK_WITH_SIGN
#undef __CROSSLANE_PICK
