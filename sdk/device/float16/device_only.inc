// Math functions, shuffles and atomics.

#include "../device.h"

#define __CROSSLANE_MATH(name, inFloat)                                                            \
  __CROSSLANE_DEVICE_DEFAULT __CROSSLANE_H h##name(__CROSSLANE_H __a) {                            \
    const float __x = __CROSSLANE_WIDE(__a);                                                       \
    return __CROSSLANE_H_RAW{__CROSSLANE_CODEC::__narrow(inFloat)};                                \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT __CROSSLANE_H2 h2##name(__CROSSLANE_H2 __a) {                         \
    return {h##name(__a.x), h##name(__a.y)};                                                       \
  }

__CROSSLANE_MATH(ceil, __builtin_ceilf(__x))
__CROSSLANE_MATH(floor, __builtin_floorf(__x))
__CROSSLANE_MATH(rint, __builtin_rintf(__x))
__CROSSLANE_MATH(trunc, __builtin_truncf(__x))
__CROSSLANE_MATH(rcp, 1 / __x)
__CROSSLANE_MATH(sqrt, sqrtf(__x))
__CROSSLANE_MATH(rsqrt, rsqrtf(__x))
__CROSSLANE_MATH(exp, expf(__x))
__CROSSLANE_MATH(exp2, exp2f(__x))
__CROSSLANE_MATH(exp10, exp10f(__x))
__CROSSLANE_MATH(log, logf(__x))
__CROSSLANE_MATH(log2, log2f(__x))
__CROSSLANE_MATH(log10, log10f(__x))
__CROSSLANE_MATH(sin, sinf(__x))
__CROSSLANE_MATH(cos, cosf(__x))
__CROSSLANE_MATH(tanh, tanhf(__x))
__CROSSLANE_MATH(tanh_approx, tanhf(__x))

__CROSSLANE_SHUFFLES(__CROSSLANE_H)
__CROSSLANE_SHUFFLES(__CROSSLANE_H2)

// As on a GPU, each half of a pair is an atomic operation of its own.
#define __CROSSLANE_ADD(name, scope)                                                               \
  __CROSSLANE_DEVICE_DEFAULT __CROSSLANE_H name(__CROSSLANE_H *__address, __CROSSLANE_H __value) { \
    return __builtin_bit_cast(                                                                     \
        __CROSSLANE_H,                                                                             \
        __scoped_atomic_fetch_add(reinterpret_cast<__CROSSLANE_NATIVE *>(__address),               \
                                  __builtin_bit_cast(__CROSSLANE_NATIVE, __value),                 \
                                  __ATOMIC_RELAXED, scope));                                       \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT __CROSSLANE_H2 name(__CROSSLANE_H2 *__address,                        \
                                                 __CROSSLANE_H2 __value) {                         \
    return {name(&__address->x, __value.x), name(&__address->y, __value.y)};                       \
  }

__CROSSLANE_ADD(atomicAdd, __MEMORY_SCOPE_DEVICE)
__CROSSLANE_ADD(atomicAdd_block, __MEMORY_SCOPE_WRKGRP)
__CROSSLANE_ADD(atomicAdd_system, __MEMORY_SCOPE_SYSTEM)
#ifdef __HIPCC__
__CROSSLANE_ADD(unsafeAtomicAdd, __MEMORY_SCOPE_DEVICE)
#endif

#undef __CROSSLANE_MATH
#undef __CROSSLANE_ADD
