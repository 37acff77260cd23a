// Loads and stores with cache hints, and questions about address spaces.
#pragma once

#include "operations.h"
#include "rounding.h"
#include <stddef.h>

namespace __crosslane {

template <class __T> struct __undeduced {
  using __type = __T;
};

// Reads a scalar or a vector afresh each time, in pieces as wide as its alignment allows.
template <class __T> __CROSSLANE_DEVICE __T __load_volatile(const __T *__address) {
  typedef typename __word<alignof(__T) < 8 ? alignof(__T) : 8>::__type
      __attribute__((may_alias)) __Piece;
  __Piece __pieces[sizeof(__T) / sizeof(__Piece)];
#pragma unroll
  for (size_t __i = 0; __i < sizeof(__T) / sizeof(__Piece); ++__i)
    __pieces[__i] = reinterpret_cast<const volatile __Piece *>(__address)[__i];
  return __builtin_bit_cast(__T, __pieces);
}

// Programs keep only the low half of a shared address, from which this finds the whole.
__CROSSLANE_DEVICE void *__shared_at(size_t __address) {
  void *__pointer;
  __asm__("cvta.shared.u64 %0, %1;" : "=l"(__pointer) : "l"(__address));
  return __pointer;
}

} // namespace __crosslane

// The empty pack ranks these below a program's own template of the same name.
#define __CROSSLANE_LOAD(name, value)                                                              \
  template <class __T, class... __None>                                                            \
  __CROSSLANE_DEVICE __T name(const __T *__address, __None...) {                                   \
    return value;                                                                                  \
  }
#define __CROSSLANE_STORE(name)                                                                    \
  template <class __T>                                                                             \
  __CROSSLANE_DEVICE void name(__T *__address,                                                     \
                               typename __crosslane::__undeduced<__T>::__type __value) {           \
    *__address = __value;                                                                          \
  }

__CROSSLANE_LOAD(__ldg, *__address)
__CROSSLANE_LOAD(__ldca, *__address)
__CROSSLANE_LOAD(__ldcs, *__address)
__CROSSLANE_LOAD(__ldlu, *__address)
// These two pass by a GPU's first cache, so programs use them to see other blocks' stores.
__CROSSLANE_LOAD(__ldcg, __crosslane::__load_volatile(__address))
__CROSSLANE_LOAD(__ldcv, __crosslane::__load_volatile(__address))
__CROSSLANE_STORE(__stwb)
__CROSSLANE_STORE(__stcg)
__CROSSLANE_STORE(__stcs)
__CROSSLANE_STORE(__stwt)

#define __CROSSLANE_SPACE(test, name, number)                                                      \
  __CROSSLANE_DEVICE_DEFAULT unsigned test(const void *__address) {                                \
    return __crosslane_address_space(__address) == number;                                         \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT size_t __cvta_generic_to_##name(const void *__address) {              \
    return (size_t)(const __attribute__((address_space(number))) void *)__address;                 \
  }                                                                                                \
  __CROSSLANE_DEVICE_DEFAULT void *__cvta_##name##_to_generic(size_t __address) {                  \
    if (number == 3)                                                                               \
      return __crosslane::__shared_at(__address);                                                  \
    return (void *)(__attribute__((address_space(number))) void *)__address;                       \
  }

__CROSSLANE_SPACE(__isGlobal, global, 1)
__CROSSLANE_SPACE(__isShared, shared, 3)
__CROSSLANE_SPACE(__isConstant, constant, 4)
__CROSSLANE_SPACE(__isLocal, local, 5)
// A kernel's parameters are each thread's own copy, even if marked __grid_constant__.
__CROSSLANE_DEVICE_DEFAULT unsigned __isGridConstant(const void *) { return 0; }

#undef __CROSSLANE_LOAD
#undef __CROSSLANE_STORE
#undef __CROSSLANE_SPACE
