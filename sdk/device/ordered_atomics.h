// nvcc's __nv_atomic built-ins, which take a memory order. All act at system scope, which
// includes any scope that they are asked for.
#pragma once

#include "memory.h"

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define __CROSSLANE_VALUE typename __crosslane::__undeduced<__T>::__type
#define __CROSSLANE_ATOMIC(Result, name, ...)                                                      \
  template <class __T>                                                                             \
  __CROSSLANE_DEVICE Result __nv_atomic_##name(__VA_ARGS__, int __order,                           \
                                               int = __NV_THREAD_SCOPE_SYSTEM)

__CROSSLANE_ATOMIC(void, load, const volatile __T *__address, __T *__result) {
  __atomic_load(__address, __result, __order);
}
__CROSSLANE_ATOMIC(__T, load_n, const volatile __T *__address) {
  __T __result;
  __atomic_load(__address, &__result, __order);
  return __result;
}
__CROSSLANE_ATOMIC(void, store, volatile __T *__address, __T *__value) {
  __atomic_store(__address, __value, __order);
}
__CROSSLANE_ATOMIC(void, store_n, volatile __T *__address, __CROSSLANE_VALUE __value) {
  __atomic_store(__address, &__value, __order);
}
__CROSSLANE_ATOMIC(void, exchange, __T *__address, __T *__value, __T *__result) {
  __atomic_exchange(__address, __value, __result, __order);
}
__CROSSLANE_ATOMIC(__T, exchange_n, __T *__address, __CROSSLANE_VALUE __value) {
  __atomic_exchange(__address, &__value, &__value, __order);
  return __value;
}
__CROSSLANE_ATOMIC(bool, compare_exchange, __T *__address, __T *__expected, __T *__value,
                   bool /*weak*/, int __success_order) {
  return __atomic_compare_exchange(__address, __expected, __value, false, __success_order, __order);
}
__CROSSLANE_ATOMIC(bool, compare_exchange_n, __T *__address, __T *__expected,
                   __CROSSLANE_VALUE __value, bool /*weak*/, int __success_order) {
  return __atomic_compare_exchange(__address, __expected, &__value, false, __success_order,
                                   __order);
}

#define __CROSSLANE_UPDATE(operation)                                                              \
  __CROSSLANE_ATOMIC(__T, fetch_##operation, __T *__address, __CROSSLANE_VALUE __value) {          \
    return __atomic_fetch_##operation(__address, __value, __order);                                \
  }                                                                                                \
  __CROSSLANE_ATOMIC(void, operation, __T *__address, __CROSSLANE_VALUE __value) {                 \
    __atomic_fetch_##operation(__address, __value, __order);                                       \
  }

__CROSSLANE_UPDATE(add)
__CROSSLANE_UPDATE(sub)
__CROSSLANE_UPDATE(min)
__CROSSLANE_UPDATE(max)
__CROSSLANE_UPDATE(and)
__CROSSLANE_UPDATE(or)
__CROSSLANE_UPDATE(xor)

__CROSSLANE_DEVICE void __nv_atomic_thread_fence(int __order, int = __NV_THREAD_SCOPE_SYSTEM) {
  __atomic_thread_fence(__order);
}

#undef __CROSSLANE_VALUE
#undef __CROSSLANE_ATOMIC
#undef __CROSSLANE_UPDATE
