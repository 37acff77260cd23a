// Atomic functions. Each is one relaxed LLVM instruction, or one for each element of a vector.
#pragma once

#include "memory.h"
#include <vector_types.h>

#define __CROSSLANE_FETCH(name, scope, T, operation)                                               \
  __CROSSLANE_DEVICE_DEFAULT T name(T *__address, T __value) {                                     \
    __CROSSLANE_SCOPED(scope, __value = __scoped_atomic_fetch_##operation(                         \
                                  __address, __value, __ATOMIC_RELAXED, scope));                   \
    return __value;                                                                                \
  }

#define __CROSSLANE_EXCHANGE(name, scope, T)                                                       \
  __CROSSLANE_DEVICE_DEFAULT T name(T *__address, T __value) {                                     \
    __CROSSLANE_SCOPED(                                                                            \
        scope, __scoped_atomic_exchange(__address, &__value, &__value, __ATOMIC_RELAXED, scope));  \
    return __value;                                                                                \
  }

#define __CROSSLANE_COMPARE_AND_SWAP(name, scope, T)                                               \
  __CROSSLANE_DEVICE_DEFAULT T name(T *__address, T __expected, T __value) {                       \
    __CROSSLANE_SCOPED(scope, __scoped_atomic_compare_exchange(__address, &__expected, &__value,   \
                                                               false, __ATOMIC_RELAXED,            \
                                                               __ATOMIC_RELAXED, scope));          \
    return __expected;                                                                             \
  }

#define __CROSSLANE_EVERY_TYPE(suffix, scope, T)                                                   \
  __CROSSLANE_FETCH(atomicAdd##suffix, scope, T, add)                                              \
  __CROSSLANE_EXCHANGE(atomicExch##suffix, scope, T)

#define __CROSSLANE_ORDERED(suffix, scope, T)                                                      \
  __CROSSLANE_FETCH(atomicSub##suffix, scope, T, sub)                                              \
  __CROSSLANE_FETCH(atomicMin##suffix, scope, T, min)                                              \
  __CROSSLANE_FETCH(atomicMax##suffix, scope, T, max)                                              \
  __CROSSLANE_COMPARE_AND_SWAP(atomicCAS##suffix, scope, T)

#define __CROSSLANE_INTEGER(suffix, scope, T)                                                      \
  __CROSSLANE_EVERY_TYPE(suffix, scope, T)                                                         \
  __CROSSLANE_ORDERED(suffix, scope, T)                                                            \
  __CROSSLANE_FETCH(atomicAnd##suffix, scope, T, and)                                              \
  __CROSSLANE_FETCH(atomicOr##suffix, scope, T, or)                                                \
  __CROSSLANE_FETCH(atomicXor##suffix, scope, T, xor)

#define __CROSSLANE_COMMON_ATOMICS(suffix, scope)                                                  \
  __CROSSLANE_INTEGER(suffix, scope, int)                                                          \
  __CROSSLANE_INTEGER(suffix, scope, unsigned)                                                     \
  __CROSSLANE_INTEGER(suffix, scope, long long)                                                    \
  __CROSSLANE_INTEGER(suffix, scope, unsigned long long)                                           \
  __CROSSLANE_EVERY_TYPE(suffix, scope, float)                                                     \
  __CROSSLANE_EVERY_TYPE(suffix, scope, double)                                                    \
  __CROSSLANE_FETCH(atomicInc##suffix, scope, unsigned, uinc)                                      \
  __CROSSLANE_FETCH(atomicDec##suffix, scope, unsigned, udec)                                      \
  __CROSSLANE_COMPARE_AND_SWAP(atomicCAS##suffix, scope, unsigned short)                           \
  __CROSSLANE_DEVICE_DEFAULT float2 atomicAdd##suffix(float2 *__p, float2 __v) {                   \
    return {atomicAdd##suffix(&__p->x, __v.x), atomicAdd##suffix(&__p->y, __v.y)};                 \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT float4 atomicAdd##suffix(float4 *__p, float4 __v) {                   \
    return {atomicAdd##suffix(&__p->x, __v.x), atomicAdd##suffix(&__p->y, __v.y),                  \
            atomicAdd##suffix(&__p->z, __v.z), atomicAdd##suffix(&__p->w, __v.w)};                 \
  }

#define __CROSSLANE_EACH_SCOPE(ATOMICS)                                                            \
  ATOMICS(, __MEMORY_SCOPE_DEVICE)                                                                 \
  ATOMICS(_block, __MEMORY_SCOPE_WRKGRP)                                                           \
  ATOMICS(_system, __MEMORY_SCOPE_SYSTEM)

__CROSSLANE_EACH_SCOPE(__CROSSLANE_COMMON_ATOMICS)

#ifdef __HIPCC__
#define __CROSSLANE_HIP_ATOMICS(suffix, scope)                                                     \
  __CROSSLANE_INTEGER(suffix, scope, unsigned long)                                                \
  __CROSSLANE_ORDERED(suffix, scope, float)                                                        \
  __CROSSLANE_ORDERED(suffix, scope, double)

// On AMD's GPUs these choose between an instruction and a loop, which compute the same.
#define __CROSSLANE_HIP_CHOICE(prefix, T)                                                          \
  __CROSSLANE_FETCH(prefix##AtomicAdd, __MEMORY_SCOPE_DEVICE, T, add)                              \
  __CROSSLANE_FETCH(prefix##AtomicMin, __MEMORY_SCOPE_DEVICE, T, min)                              \
  __CROSSLANE_FETCH(prefix##AtomicMax, __MEMORY_SCOPE_DEVICE, T, max)

__CROSSLANE_EACH_SCOPE(__CROSSLANE_HIP_ATOMICS)
__CROSSLANE_HIP_CHOICE(safe, float)
__CROSSLANE_HIP_CHOICE(safe, double)
__CROSSLANE_HIP_CHOICE(unsafe, float)
__CROSSLANE_HIP_CHOICE(unsafe, double)
__CROSSLANE_DEVICE_DEFAULT void atomicAddNoRet(float *__address, float __value) {
  atomicAdd(__address, __value);
}

// The scopes of Clang's __hip_atomic built-ins.
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5

#undef __CROSSLANE_HIP_ATOMICS
#undef __CROSSLANE_HIP_CHOICE
#endif

#undef __CROSSLANE_FETCH
#undef __CROSSLANE_EXCHANGE
#undef __CROSSLANE_COMPARE_AND_SWAP
#undef __CROSSLANE_EVERY_TYPE
#undef __CROSSLANE_ORDERED
#undef __CROSSLANE_INTEGER
#undef __CROSSLANE_COMMON_ATOMICS
#undef __CROSSLANE_EACH_SCOPE
