// Cooperative groups: reductions and scans.
#pragma once

#include "groups.h"

#include <type_traits>
#include <utility>

namespace cooperative_groups {
namespace __v1 {

#define __CROSSLANE_OPERATOR(name, result)                                                         \
  template <class __T> struct name {                                                               \
    __CROSSLANE_DEVICE __T operator()(__T __a, __T __b) const { return result; }                   \
  };
__CROSSLANE_OPERATOR(plus, __a + __b)
__CROSSLANE_OPERATOR(less, __b < __a ? __b : __a)
__CROSSLANE_OPERATOR(greater, __a < __b ? __b : __a)
__CROSSLANE_OPERATOR(bit_and, __a &__b)
__CROSSLANE_OPERATOR(bit_or, __a | __b)
__CROSSLANE_OPERATOR(bit_xor, __a ^ __b)
#undef __CROSSLANE_OPERATOR

// Folds the first values of a large tile's warps into its own, which comes last.
template <class __T, class __Operator> struct __fold_warps {
  template <class __Slots> __CROSSLANE_DEVICE __T operator()(__Slots __of) const {
    __T __total = __last_is_own ? __own : __of(__count);
    for (unsigned __warp = __count; __warp > 0; --__warp)
      __total = __combine(__of(__warp - 1), __total);
    return __total;
  }
  __Operator &__combine;
  unsigned __count;
  bool __last_is_own;
  __T __own;
};

template <class __Group, class __T, class __Operator>
__CROSSLANE_DEVICE __T __scan(const __crosslane::__warp_collectives<__Group> &__lanes, __T __value,
                              __Operator &__combine) {
  const __Group &__group = static_cast<const __Group &>(__lanes);
  for (unsigned __reach = 1; __reach < __group.size(); __reach *= 2) {
    const __T __other = __group.shfl_up(__value, __reach);
    if (__group.thread_rank() >= __reach)
      __value = __combine(__other, __value);
  }
  return __value;
}

template <unsigned __size, class __T, class __Operator>
__CROSSLANE_DEVICE __T __scan(const __tile<__size, false> &__group, __T __value,
                              __Operator &__combine) {
  using __crosslane::__warp_size;
  __value = __scan(__tile<__warp_size>(), __value, __combine);
  return __group.__exchange(
      __value, __warp_size - 1,
      __fold_warps<__T, __Operator>{__combine, __group.thread_rank() / __warp_size, true, __value});
}

template <class __T, class __Operator>
__CROSSLANE_DEVICE __T __reduce(const coalesced_group &__group, __T __value,
                                __Operator &__combine) {
  return __group.shfl(__scan(__group, __value, __combine), __group.size() - 1);
}

template <unsigned __size, class __T, class __Operator>
__CROSSLANE_DEVICE __T __reduce(const __tile<__size, true> &__group, __T __value,
                                __Operator &__combine) {
#pragma unroll
  for (unsigned __flipped = __size / 2; __flipped > 0; __flipped /= 2)
    __value = __combine(__value, __group.shfl_xor(__value, __flipped));
  return __value;
}

template <unsigned __size, class __T, class __Operator>
__CROSSLANE_DEVICE __T __reduce(const __tile<__size, false> &__group, __T __value,
                                __Operator &__combine) {
  __value = __reduce(__tile<__crosslane::__warp_size>(), __value, __combine);
  return __group.__exchange(
      __value, 0, __fold_warps<__T, __Operator>{__combine, __group.__warps - 1, false, __value});
}

template <class __T, class __Operator>
using __result_of = typename std::decay<decltype(std::declval<__Operator &>()(
    std::declval<__T &>(), std::declval<__T &>()))>::type;

template <class __Group, class __T, class __Operator>
__CROSSLANE_DEVICE __result_of<__T, __Operator> reduce(const __Group &__group, __T __value,
                                                       __Operator __combine) {
  return __reduce(__group, __result_of<__T, __Operator>(__value), __combine);
}

template <class __Group, class __T, class __Operator = plus<__T>>
__CROSSLANE_DEVICE __result_of<__T, __Operator> inclusive_scan(const __Group &__group, __T __value,
                                                               __Operator __combine = {}) {
  return __scan(__group, __result_of<__T, __Operator>(__value), __combine);
}

template <class __Group, class __T>
__CROSSLANE_DEVICE __T __from_previous(const __crosslane::__warp_collectives<__Group> &__group,
                                       __T __value) {
  return __group.shfl_up(__value, 1);
}

template <unsigned __size, class __T>
__CROSSLANE_DEVICE __T __from_previous(const __tile<__size, false> &__group, __T __value) {
  using __crosslane::__warp_size;
  // Its source must be the same lane in every warp.
  const __T __carried =
      __group.shfl(__value, (__group.thread_rank() | (__warp_size - 1)) - __warp_size);
  const __T __neighbour = __tile<__warp_size>().shfl_up(__value, 1);
  return __crosslane_lane_index() == 0 ? __carried : __neighbour;
}

template <class __Group, class __T, class __Operator = plus<__T>>
__CROSSLANE_DEVICE __result_of<__T, __Operator> exclusive_scan(const __Group &__group, __T __value,
                                                               __Operator __combine = {}) {
  const auto __before = __from_previous(__group, inclusive_scan(__group, __value, __combine));
  return __group.thread_rank() == 0 ? __result_of<__T, __Operator>() : __before;
}

} // namespace __v1
} // namespace cooperative_groups
