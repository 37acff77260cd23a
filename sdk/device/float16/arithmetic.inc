// Arithmetic. A float has over twice the precision, so rounding to it first changes no sum,
// product or quotient.

// Each defines a function on scalars from its result's bits, and the same on pairs.
#define __CROSSLANE_UNARY(name, pairName, bits)                                                    \
  __CROSSLANE_FUNCTION __CROSSLANE_H name(__CROSSLANE_H __a) { return __CROSSLANE_H_RAW{bits}; }   \
  __CROSSLANE_FUNCTION __CROSSLANE_H2 pairName(__CROSSLANE_H2 __a) {                               \
    return {name(__a.x), name(__a.y)};                                                             \
  }
#define __CROSSLANE_BINARY(name, pairName, bits)                                                   \
  __CROSSLANE_FUNCTION __CROSSLANE_H name(__CROSSLANE_H __a, __CROSSLANE_H __b) {                  \
    return __CROSSLANE_H_RAW{bits};                                                                \
  }                                                                                                \
  __CROSSLANE_FUNCTION __CROSSLANE_H2 pairName(__CROSSLANE_H2 __a, __CROSSLANE_H2 __b) {           \
    return {name(__a.x, __b.x), name(__a.y, __b.y)};                                               \
  }
#define __CROSSLANE_TERNARY(name, pairName, bits)                                                  \
  __CROSSLANE_FUNCTION __CROSSLANE_H name(__CROSSLANE_H __a, __CROSSLANE_H __b,                    \
                                          __CROSSLANE_H __c) {                                     \
    return __CROSSLANE_H_RAW{bits};                                                                \
  }                                                                                                \
  __CROSSLANE_FUNCTION __CROSSLANE_H2 pairName(__CROSSLANE_H2 __a, __CROSSLANE_H2 __b,             \
                                               __CROSSLANE_H2 __c) {                               \
    return {name(__a.x, __b.x, __c.x), name(__a.y, __b.y, __c.y)};                                 \
  }

#define __CROSSLANE_IN_FLOAT(op)                                                                   \
  __CROSSLANE_CODEC::__narrow(__CROSSLANE_WIDE(__a) op __CROSSLANE_WIDE(__b))

#define __CROSSLANE_BASIC(name, op)                                                                \
  __CROSSLANE_BINARY(name, name##2, __CROSSLANE_IN_FLOAT(op))                                      \
  __CROSSLANE_BINARY(name##_rn, name##2_rn, __CROSSLANE_IN_FLOAT(op))                              \
  __CROSSLANE_BINARY(name##_sat, name##2_sat,                                                      \
                     __CROSSLANE_CODEC::__saturate(__CROSSLANE_IN_FLOAT(op)))

__CROSSLANE_BASIC(__hadd, +)
__CROSSLANE_BASIC(__hsub, -)
__CROSSLANE_BASIC(__hmul, *)
__CROSSLANE_BINARY(__hdiv, __h2div, __CROSSLANE_IN_FLOAT(/))

__CROSSLANE_UNARY(__hneg, __hneg2, __CROSSLANE_CODEC::__quiet(__a.__x ^ __crosslane::__sign16))
__CROSSLANE_UNARY(__habs, __habs2, __CROSSLANE_CODEC::__quiet(__a.__x & 0x7fff))

__CROSSLANE_BINARY(__hmin, __hmin2, __CROSSLANE_CODEC::__pick<false>(__a.__x, __b.__x))
__CROSSLANE_BINARY(__hmax, __hmax2, __CROSSLANE_CODEC::__pick<true>(__a.__x, __b.__x))
__CROSSLANE_BINARY(__hmin_nan, __hmin2_nan,
                   __CROSSLANE_CODEC::__pick_or_nan<false>(__a.__x, __b.__x))
__CROSSLANE_BINARY(__hmax_nan, __hmax2_nan,
                   __CROSSLANE_CODEC::__pick_or_nan<true>(__a.__x, __b.__x))

__CROSSLANE_TERNARY(__hfma, __hfma2, __CROSSLANE_CODEC::__fma(__a.__x, __b.__x, __c.__x))
__CROSSLANE_TERNARY(__hfma_sat, __hfma2_sat,
                    __CROSSLANE_CODEC::__saturate(__hfma(__a, __b, __c).__x))
__CROSSLANE_TERNARY(__hfma_relu, __hfma2_relu,
                    __CROSSLANE_CODEC::__pick_or_nan<true>(__hfma(__a, __b, __c).__x, 0))

// a * b + c, where each pair is a complex number.
__CROSSLANE_FUNCTION __CROSSLANE_H2 __hcmadd(__CROSSLANE_H2 __a, __CROSSLANE_H2 __b,
                                             __CROSSLANE_H2 __c) {
  return {__hfma(__hneg(__a.y), __b.y, __hfma(__a.x, __b.x, __c.x)),
          __hfma(__a.y, __b.x, __hfma(__a.x, __b.y, __c.y))};
}

#undef __CROSSLANE_UNARY
#undef __CROSSLANE_BINARY
#undef __CROSSLANE_TERNARY
#undef __CROSSLANE_IN_FLOAT
#undef __CROSSLANE_BASIC
