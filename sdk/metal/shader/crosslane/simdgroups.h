// The functions of SIMD groups, which have 32 lanes, and of quads. Each involves the lanes that
// reach it together, and no others.
#pragma once

namespace metal {

/// For a function of numbers and their vectors. Programs add their own for other types.
template <class _T>
using __numbers =
    enable_if_t<is_arithmetic_v<__element_of<_T>>,
                conditional_t<(__count_of<_T> > 1), vec<__element_of<_T>, __count_of<_T>>, _T>>;

template <class _T>
struct __is_valid_simdgroup_type
    : bool_constant<is_arithmetic_v<__element_of<_T>> && sizeof(__element_of<_T>) <= 4 &&
                    !is_same_v<__element_of<_T>, bool> && !is_same_v<__element_of<_T>, bfloat>> {};

template <class _T> _T __read_lane(ulong __lanes, _T __value, uint __lane) {
  if constexpr (__count_of<_T> > 1) {
    return __each_of([=](auto __part) { return __read_lane(__lanes, __part, __lane); }, _T(),
                     __value);
  } else if constexpr (sizeof(_T) == 8) {
    const ulong __low = __crosslane_warp_shuffle(__lanes, __value, __lane);
    return ulong(__crosslane_warp_shuffle(__lanes, ulong(__value) >> 32, __lane)) << 32 | __low;
  } else {
    using _Bits =
        conditional_t<sizeof(_T) == 4, uint, conditional_t<sizeof(_T) == 2, ushort, uchar>>;
    return as_type<_T>(_Bits(__crosslane_warp_shuffle(__lanes, as_type<_Bits>(__value), __lane)));
  }
}

template <class _T> _T __from_lane(_T __value, uint __lane) {
  return __read_lane(__crosslane_warp_active(), __value, __lane);
}

/// The lanes of the caller's group, which has _Size of them.
template <uint _Size> ulong __own_group() {
  return ((1UL << _Size) - 1) << (__crosslane_lane_index() & -_Size);
}

template <uint _Size> ulong __votes(bool __holds) {
  const ulong __all = __crosslane_warp_ballot(__crosslane_warp_active(), __holds);
  return _Size == 32 ? __all
                     : (__all & __own_group<_Size>()) >> (__crosslane_lane_index() & -_Size);
}

/// The value of the lane `__offset` further on within runs of `__modulo` lanes. Where that is past
/// an end, it wraps round and takes the filling.
template <class _T> _T __shift_in(_T __value, _T __filling, int __offset, uint __modulo) {
  const uint __lane = __crosslane_lane_index();
  const uint __position = (__lane & (__modulo - 1)) + __offset;
  const uint __source = (__lane & -__modulo) | (__position & (__modulo - 1));
  const _T __own = __from_lane(__value, __source), __other = __from_lane(__filling, __source);
  return __position < __modulo ? __own : __other;
}

/// The same, but where that is past an end a lane keeps its own.
template <uint _Size, class _T> _T __shift(_T __value, int __offset) {
  const uint __lane = __crosslane_lane_index();
  return __from_lane(__value,
                     (__lane & (_Size - 1)) + __offset < _Size ? __lane + __offset : __lane);
}

/// Combines the values of those of the active lanes that are chosen, in the order of the lanes.
/// With none it gives `__none`.
template <class _T, class _Combine>
_T __combine_chosen(ulong __active, uint __chosen, _T __value, _T __none, _Combine __combine) {
  _T __result = __none;
  bool __has_one = false;
  for (uint __left = __active; __left != 0; __left &= __left - 1) {
    const uint __lane = __builtin_ctz(__left);
    const _T __next = __read_lane(__active, __value, __lane);
    const bool __counts = (__chosen >> __lane & 1) != 0;
    __result = !__counts ? __result : __has_one ? _T(__combine(__result, __next)) : __next;
    __has_one |= __counts;
  }
  return __result;
}

constexpr ulong __all_lanes = 0xffffffff;

template <uint _Size, class _T, class _Combine> _T __reduce(_T __value, _Combine __combine) {
  const ulong __active = __crosslane_warp_active();
  if (__active != __all_lanes)
    return __combine_chosen(__active, __own_group<_Size>(), __value, __value, __combine);
#pragma unroll
  for (uint __step = _Size / 2; __step != 0; __step /= 2)
    __value = __combine(__value, __read_lane(__active, __value, __crosslane_lane_index() ^ __step));
  return __value;
}

template <uint _Size, bool _Inclusive, class _T, class _Combine>
_T __scan(_T __value, _T __identity, _Combine __combine) {
  const ulong __active = __crosslane_warp_active();
  const uint __lane = __crosslane_lane_index(), __position = __lane & (_Size - 1);
  if (__active != __all_lanes)
    return __combine_chosen(__active, __own_group<_Size>() & ((1UL << (__lane + _Inclusive)) - 1),
                            __value, __identity, __combine);
#pragma unroll
  for (uint __step = 1; __step != _Size; __step *= 2) {
    const _T __both = __combine(__read_lane(__active, __value, __lane - __step), __value);
    __value = __position >= __step ? __both : __value;
  }
  if constexpr (_Inclusive)
    return __value;
  const _T __before = __read_lane(__active, __value, __lane - 1);
  return __position != 0 ? __before : __identity;
}

#define __CROSSLANE_REDUCTION(name, size, ...)                                                     \
  template <class _T> __numbers<_T> name(_T __value) {                                             \
    using _V = __numbers<_T>;                                                                      \
    return __reduce<size, _V>(__value, [](_V __a, _V __b) { return __VA_ARGS__; });                \
  }

#define __CROSSLANE_SCAN(name, size, isInclusive, identity, op)                                    \
  template <class _T> __numbers<_T> name(_T __value) {                                             \
    using _V = __numbers<_T>;                                                                      \
    return __scan<size, isInclusive, _V>(__value, _V(identity),                                    \
                                         [](_V __a, _V __b) { return __a op __b; });               \
  }

#define __CROSSLANE_EXCHANGE(name, ...)                                                            \
  template <class _T> __numbers<_T> name(_T __given, ushort __operand) {                           \
    const __numbers<_T> __value = __given;                                                         \
    [[maybe_unused]] const uint __lane = __crosslane_lane_index();                                 \
    return __VA_ARGS__;                                                                            \
  }

#define __CROSSLANE_FILL(name, size, sign)                                                         \
  template <class _T>                                                                              \
  __numbers<_T> name(_T __value, __numbers<_T> __filling, ushort __delta,                          \
                     ushort __modulo = size) {                                                     \
    return __shift_in<__numbers<_T>>(__value, __filling, sign __delta, __modulo);                  \
  }

#define __CROSSLANE_GROUP(group, size, Bits)                                                       \
  struct group##_vote {                                                                            \
    using vote_t = Bits;                                                                           \
    constexpr explicit group##_vote(vote_t __bits = 0) : __bits(__bits) {}                         \
    constexpr explicit operator vote_t() const { return __bits; }                                  \
    constexpr bool all() const { return (~__bits & ((1UL << size) - 1)) == 0; }                    \
    constexpr bool any() const { return (__bits & ((1UL << size) - 1)) != 0; }                     \
                                                                                                   \
  private:                                                                                         \
    vote_t __bits;                                                                                 \
  };                                                                                               \
  inline group##_vote group##_ballot(bool __holds) {                                               \
    return group##_vote(__votes<size>(__holds));                                                   \
  }                                                                                                \
  inline group##_vote group##_active_threads_mask() { return group##_ballot(true); }               \
  inline bool group##_all(bool __holds) { return __votes<size>(!__holds) == 0; }                   \
  inline bool group##_any(bool __holds) { return __votes<size>(__holds) != 0; }                    \
  inline uint __first_of_##group() {                                                               \
    return __builtin_ctz(__crosslane_warp_active() & __own_group<size>());                         \
  }                                                                                                \
  inline bool group##_is_first() { return __first_of_##group() == __crosslane_lane_index(); }      \
  inline bool group##_is_helper_thread() { return false; }                                         \
  template <class _T> __numbers<_T> group##_broadcast_first(_T __value) {                          \
    return __from_lane<__numbers<_T>>(__value, __first_of_##group());                              \
  }                                                                                                \
  __CROSSLANE_EXCHANGE(group##_shuffle, __from_lane(__value, (__lane & -size) | __operand % size)) \
  __CROSSLANE_EXCHANGE(group##_broadcast, group##_shuffle(__value, __operand))                     \
  __CROSSLANE_EXCHANGE(group##_shuffle_xor, __from_lane(__value, __lane ^ __operand % size))       \
  __CROSSLANE_EXCHANGE(group##_shuffle_down, __shift<size>(__value, __operand))                    \
  __CROSSLANE_EXCHANGE(group##_shuffle_up, __shift<size>(__value, -__operand))                     \
  __CROSSLANE_EXCHANGE(group##_shuffle_rotate_down, group##_shuffle(__value, __lane + __operand))  \
  __CROSSLANE_EXCHANGE(group##_shuffle_rotate_up, group##_shuffle(__value, __lane - __operand))    \
  __CROSSLANE_FILL(group##_shuffle_and_fill_down, size, +)                                         \
  __CROSSLANE_FILL(group##_shuffle_and_fill_up, size, -)                                           \
  __CROSSLANE_REDUCTION(group##_sum, size, __a + __b)                                              \
  __CROSSLANE_REDUCTION(group##_product, size, __a *__b)                                           \
  __CROSSLANE_REDUCTION(group##_and, size, __a &__b)                                               \
  __CROSSLANE_REDUCTION(group##_or, size, __a | __b)                                               \
  __CROSSLANE_REDUCTION(group##_xor, size, __a ^ __b)                                              \
  __CROSSLANE_REDUCTION(group##_max, size, max(__a, __b))                                          \
  __CROSSLANE_REDUCTION(group##_min, size, min(__a, __b))                                          \
  __CROSSLANE_SCAN(group##_prefix_inclusive_sum, size, true, 0, +)                                 \
  __CROSSLANE_SCAN(group##_prefix_exclusive_sum, size, false, 0, +)                                \
  __CROSSLANE_SCAN(group##_prefix_inclusive_product, size, true, 1, *)                             \
  __CROSSLANE_SCAN(group##_prefix_exclusive_product, size, false, 1, *)

__CROSSLANE_GROUP(simd, 32, ulong)
__CROSSLANE_GROUP(quad, 4, ushort)

#undef __CROSSLANE_GROUP
#undef __CROSSLANE_FILL
#undef __CROSSLANE_EXCHANGE
#undef __CROSSLANE_SCAN
#undef __CROSSLANE_REDUCTION

} // namespace metal
