// The warp's collectives for any type and either warp size. warp.h gives them the vendors' names.
#pragma once

#include "operations.h"
#include "rounding.h"

namespace __crosslane {

constexpr int __warp_size = __CROSSLANE_WARP_SIZE__;

// A set of lanes: as the kernel IR has it, as a program receives it, and as a program passes it.
using __lanes = unsigned long long;
#if defined(__HIPCC__) || __CROSSLANE_WARP_SIZE__ == 64
using __mask_result = unsigned long long;
#else
using __mask_result = unsigned;
#endif

#if __CROSSLANE_WARP_SIZE__ == 64
// Code written for 32 lanes passes 32-bit masks. These apply to each half of the warp, and name
// only lanes that are there to take part, as such code may send either half or both.
struct __mask {
  template <class __Integer>
  __CROSSLANE_DEVICE __mask(__Integer __bits)
      : __members(sizeof __bits == 8
                      ? __lanes(__bits)
                      : unsigned(__bits) * 0x100000001ull & __crosslane_warp_active()) {}
  __CROSSLANE_DEVICE operator __lanes() const { return __members; }
  __lanes __members;
};
#else
using __mask = __mask_result;
#endif

constexpr __lanes __whole_warp = ~0ull >> (64 - __warp_size);

// The lanes that shuffles read. A lane whose source lies beyond its segment reads itself.
__CROSSLANE_DEVICE int __segment_first(int __width) { return __crosslane_lane_index() & -__width; }
__CROSSLANE_DEVICE int __segment_last(int __width) {
  return __crosslane_lane_index() | ((__width - 1) & (__warp_size - 1));
}
// NVIDIA's hardware reads five bits of a distance; HIP reads them all.
__CROSSLANE_DEVICE int __lane_distance(unsigned __distance) {
#ifdef __HIPCC__
  return __builtin_elementwise_min(__distance, unsigned(__warp_size));
#else
  return __distance & (__warp_size - 1);
#endif
}
__CROSSLANE_DEVICE int __source(int __lane, int __width) {
  return __segment_first(__width) | (__lane & (__width - 1) & (__warp_size - 1));
}
__CROSSLANE_DEVICE int __source_up(unsigned __delta, int __width) {
  const int __self = __crosslane_lane_index(), __other = __self - __lane_distance(__delta);
  return __other >= __segment_first(__width) ? __other : __self;
}
__CROSSLANE_DEVICE int __source_down(unsigned __delta, int __width) {
  const int __self = __crosslane_lane_index(), __other = __self + __lane_distance(__delta);
  return __other <= __segment_last(__width) ? __other : __self;
}
__CROSSLANE_DEVICE int __source_xor(int __flipped, int __width) {
  const int __self = __crosslane_lane_index(), __other = __self ^ __lane_distance(__flipped);
  return __other <= __segment_last(__width) ? __other : __self;
}

template <class __T> __CROSSLANE_DEVICE __T __shuffle(__lanes __members, __T __value, int __lane) {
  const __bits_t<__T> __bits = __builtin_bit_cast(__bits_t<__T>, __value);
  __bits_t<__T> __result = __crosslane_warp_shuffle(__members, unsigned(__bits), __lane);
  if (sizeof(__T) == 8)
    __result |= __lanes(__crosslane_warp_shuffle(__members, __lanes(__bits) >> 32, __lane)) << 32;
  return __builtin_bit_cast(__T, __result);
}

// The members whose value has the same bits as the given lane's.
template <class __T>
__CROSSLANE_DEVICE __lanes __same_as(__lanes __members, __T __value, int __lane) {
  return __crosslane_warp_ballot(__members, __bits_of(__value) ==
                                                __shuffle(__members, __bits_of(__value), __lane));
}

template <class __T> __CROSSLANE_DEVICE __lanes __match_any(__lanes __members, __T __value) {
  __lanes __peers = 0;
  // One trip for each distinct value.
  for (__lanes __left = __crosslane_warp_ballot(__members, 1); __left != 0;) {
    const __lanes __group = __same_as(__members, __value, __builtin_ctzll(__left));
    __peers = __group >> __crosslane_lane_index() & 1 ? __group : __peers;
    __left &= ~__group;
  }
  return __peers;
}

template <class __T>
__CROSSLANE_DEVICE __lanes __match_all(__lanes __members, __T __value, int *__agree) {
  const __lanes __live = __crosslane_warp_ballot(__members, 1);
  *__agree = __same_as(__members, __value, __builtin_ctzll(__live)) == __live;
  return *__agree ? __live : 0;
}

// Absent lanes cannot pass values on, so the live ones form a list and double their reach each
// trip.
template <class __T, __T __combine(__T, __T)>
__CROSSLANE_DEVICE __T __reduce_some(__lanes __live, __T __value) {
  const int __self = __crosslane_lane_index(), __none = -1;
  int __next = __builtin_ctzg(__live & ~1ull << __self, __none);
  for (int __reach = 1; __reach < __warp_size; __reach *= 2) {
    const int __lane = __next == __none ? __self : __next;
    const __T __other = __shuffle(__live, __value, __lane);
    __value = __next == __none ? __value : __combine(__value, __other);
    __next = __shuffle(__live, __next, __lane);
  }
  return __shuffle(__live, __value, __builtin_ctzll(__live));
}

template <class __T, __T __combine(__T, __T)>
__CROSSLANE_DEVICE __T __reduce(__lanes __members, __T __value) {
  const __lanes __live = __crosslane_warp_ballot(__members, 1);
  if (__live != __whole_warp)
    return __reduce_some<__T, __combine>(__live, __value);
#pragma unroll
  for (int __flipped = __warp_size / 2; __flipped > 0; __flipped /= 2)
    __value =
        __combine(__value, __shuffle(__whole_warp, __value, __crosslane_lane_index() ^ __flipped));
  return __value;
}

#define __CROSSLANE_COMBINER(name, result)                                                         \
  template <class __T> __CROSSLANE_DEVICE __T __combine_##name(__T __a, __T __b) { return result; }

__CROSSLANE_COMBINER(add, __a + __b)
__CROSSLANE_COMBINER(min, __b < __a ? __b : __a)
__CROSSLANE_COMBINER(max, __a < __b ? __b : __a)
__CROSSLANE_COMBINER(and, __a &__b)
__CROSSLANE_COMBINER(or, __a | __b)
__CROSSLANE_COMBINER(xor, __a ^ __b)
#undef __CROSSLANE_COMBINER

} // namespace __crosslane
