// C++ operators, on the named functions.

#define __CROSSLANE_ARITHMETIC(T, op, function)                                                    \
  __CROSSLANE_FUNCTION T operator op(const T &__a, const T &__b) { return function(__a, __b); }    \
  __CROSSLANE_FUNCTION T &operator op## = (T & __a, const T &__b) {                                \
    return __a = function(__a, __b);                                                               \
  }

#define __CROSSLANE_STEP(T, op, function, one)                                                     \
  __CROSSLANE_FUNCTION T &operator op(T &__a) { return __a = function(__a, one); }                 \
  __CROSSLANE_FUNCTION T operator op(T &__a, int) {                                                \
    const T __before = __a;                                                                        \
    __a = function(__a, one);                                                                      \
    return __before;                                                                               \
  }

#define __CROSSLANE_COMPARE(T, op, function)                                                       \
  __CROSSLANE_FUNCTION bool operator op(const T &__a, const T &__b) { return function(__a, __b); }

// n is 2 for pairs, whose comparisons (prefix __hb) hold when they hold for both halves.
#define __CROSSLANE_OPERATORS(T, n, compare, one)                                                  \
  __CROSSLANE_ARITHMETIC(T, +, __hadd##n)                                                          \
  __CROSSLANE_ARITHMETIC(T, -, __hsub##n)                                                          \
  __CROSSLANE_ARITHMETIC(T, *, __hmul##n)                                                          \
  __CROSSLANE_ARITHMETIC(T, /, __h##n##div)                                                        \
  __CROSSLANE_STEP(T, ++, __hadd##n, one)                                                          \
  __CROSSLANE_STEP(T, --, __hsub##n, one)                                                          \
  __CROSSLANE_COMPARE(T, ==, compare##eq##n)                                                       \
  __CROSSLANE_COMPARE(T, !=, compare##neu##n)                                                      \
  __CROSSLANE_COMPARE(T, <, compare##lt##n)                                                        \
  __CROSSLANE_COMPARE(T, <=, compare##le##n)                                                       \
  __CROSSLANE_COMPARE(T, >, compare##gt##n)                                                        \
  __CROSSLANE_COMPARE(T, >=, compare##ge##n)                                                       \
  __CROSSLANE_FUNCTION T operator+(const T &__a) { return __a; }                                   \
  __CROSSLANE_FUNCTION T operator-(const T &__a) { return __hneg##n(__a); }

#define __CROSSLANE_ONE __CROSSLANE_FROM_BITS(__CROSSLANE_CODEC::__one)

#ifndef __CROSSLANE_NO_OPERATORS
__CROSSLANE_OPERATORS(__CROSSLANE_H, , __h, __CROSSLANE_ONE)
#endif
#ifndef __CROSSLANE_NO_PAIR_OPERATORS
__CROSSLANE_OPERATORS(__CROSSLANE_H2, 2, __hb, __CROSSLANE_H2(__CROSSLANE_ONE, __CROSSLANE_ONE))
#endif

#undef __CROSSLANE_ARITHMETIC
#undef __CROSSLANE_STEP
#undef __CROSSLANE_COMPARE
#undef __CROSSLANE_OPERATORS
#undef __CROSSLANE_ONE
