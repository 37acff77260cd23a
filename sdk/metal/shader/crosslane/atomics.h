// Atomics, fences and barriers. Each orders all address spaces, whichever its flags name.
#pragma once

namespace metal {

enum memory_order {
  memory_order_relaxed = __ATOMIC_RELAXED,
  memory_order_acquire = __ATOMIC_ACQUIRE,
  memory_order_release = __ATOMIC_RELEASE,
  memory_order_acq_rel = __ATOMIC_ACQ_REL,
  memory_order_seq_cst = __ATOMIC_SEQ_CST
};

enum class mem_flags : uint {
  mem_none = 0,
  mem_device = 1,
  mem_threadgroup = 2,
  mem_texture = 4,
  mem_threadgroup_imageblock = 8,
  mem_object_data = 16
};

constexpr mem_flags operator|(mem_flags __a, mem_flags __b) {
  return mem_flags(uint(__a) | uint(__b));
}

inline void threadgroup_barrier(mem_flags) { __crosslane_barrier(); }

inline void simdgroup_barrier(mem_flags) { __crosslane_warp_sync(__crosslane_warp_active()); }

inline void atomic_thread_fence(mem_flags, memory_order __order,
                                thread_scope __scope = thread_scope_device) {
  // The hint tells tools of a scope within the threadgroup.
  __crosslane_hint(1, __scope < thread_scope_device || __scope == thread_scope_simdgroup);
  __atomic_thread_fence(__order);
  __crosslane_hint(1, 0);
}

template <class _T> struct atomic {
  static_assert(is_arithmetic_v<_T>, "an atomic holds an integer, a bool or a float");
  using __type = _T;

  _T __value;
};

template <class _T> using _atomic = atomic<_T>;
typedef atomic<bool> atomic_bool;
typedef atomic<int> atomic_int;
typedef atomic<uint> atomic_uint;
typedef atomic<ulong> atomic_ulong;
typedef atomic<float> atomic_float;

template <class _A> typename _A::__type *__place_of(_A *__object) {
  return (typename _A::__type *)&__object->__value;
}

template <class _A> typename _A::__type atomic_load_explicit(_A *__object, memory_order __order) {
  typename _A::__type __value;
  __atomic_load(__place_of(__object), &__value, __order);
  return __value;
}

template <class _A>
void atomic_store_explicit(_A *__object, typename _A::__type __value, memory_order __order) {
  __atomic_store(__place_of(__object), &__value, __order);
}

template <class _A>
typename _A::__type atomic_exchange_explicit(_A *__object, typename _A::__type __value,
                                             memory_order __order) {
  __atomic_exchange(__place_of(__object), &__value, &__value, __order);
  return __value;
}

/// The failure's order is never the stronger, so two forms serve for all pairs.
template <class _A>
bool atomic_compare_exchange_weak_explicit(_A *__object, typename _A::__type *__expected,
                                           typename _A::__type __value, memory_order __success,
                                           memory_order) {
  if (__success == memory_order_relaxed)
    return __atomic_compare_exchange(__place_of(__object), __expected, &__value, false,
                                     __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return __atomic_compare_exchange(__place_of(__object), __expected, &__value, false,
                                   __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

#define __CROSSLANE_UPDATE(name)                                                                   \
  template <class _A>                                                                              \
  typename _A::__type atomic_fetch_##name##_explicit(_A *__object, typename _A::__type __value,    \
                                                     memory_order __order) {                       \
    return __atomic_fetch_##name(__place_of(__object), __value, __order);                          \
  }
__CROSSLANE_UPDATE(add)
__CROSSLANE_UPDATE(sub)
__CROSSLANE_UPDATE(min)
__CROSSLANE_UPDATE(max)
__CROSSLANE_UPDATE(and)
__CROSSLANE_UPDATE(or)
__CROSSLANE_UPDATE(xor)
#undef __CROSSLANE_UPDATE

template <class _A>
void atomic_min_explicit(_A *__object, typename _A::__type __value, memory_order __order) {
  atomic_fetch_min_explicit(__object, __value, __order);
}

template <class _A>
void atomic_max_explicit(_A *__object, typename _A::__type __value, memory_order __order) {
  atomic_fetch_max_explicit(__object, __value, __order);
}

} // namespace metal
