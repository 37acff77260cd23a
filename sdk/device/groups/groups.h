// Cooperative groups: the groups themselves.
#pragma once

#include <crosslane/device/device.h>
#include <type_traits>

#define __CROSSLANE_SIZES(count)                                                                   \
  __CROSSLANE_DEVICE auto size() const -> decltype(count) { return count; }                        \
  __CROSSLANE_DEVICE auto num_threads() const -> decltype(count) { return count; }

namespace __crosslane {

__CROSSLANE_DEVICE unsigned __rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__CROSSLANE_DEVICE unsigned __block_threads() { return blockDim.x * blockDim.y * blockDim.z; }
__CROSSLANE_DEVICE unsigned long long __rank_of_block() {
  return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
__CROSSLANE_DEVICE unsigned long long __grid_blocks() {
  return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
}

// A barrier in a word of memory. Each round flips its top bit, and leaves the rest 0.
template <int __scope>
__CROSSLANE_DEVICE void __meet(unsigned *__word, bool __is_first, unsigned __parties) {
  constexpr unsigned __top = 1u << 31;
  const unsigned __before = __scoped_atomic_fetch_add(
      __word, __is_first ? __top - (__parties - 1) : 1, __ATOMIC_ACQ_REL, __scope);
  while (!((__scoped_atomic_load_n(__word, __ATOMIC_ACQUIRE, __scope) ^ __before) & __top))
    ;
}

__CROSSLANE_DEVICE void __sync_grid() {
  // The runtime runs one cooperative launch at a time.
  static unsigned __word;
  if (!__crosslane_grid_cooperates())
    __crosslane_assert_fail("a grid that syncs is launched by cudaLaunchCooperativeKernel",
                            "cooperative_groups.h", 0, "grid_group::sync");
  __crosslane_barrier();
  if (__rank_in_block() == 0) {
    __threadfence();
    __meet<__MEMORY_SCOPE_DEVICE>(&__word, __rank_of_block() == 0, __grid_blocks());
    __threadfence();
  }
  __crosslane_barrier();
}

// Of any type that can be copied as bytes.
template <class __T>
__CROSSLANE_DEVICE __T __shuffle_object(__lanes __members, __T __value, int __lane) {
  unsigned __words[(sizeof(__T) + 3) / 4] = {};
  __builtin_memcpy(__words, &__value, sizeof __value);
#pragma unroll
  for (unsigned &__word : __words)
    __word = __crosslane_warp_shuffle(__members, __word, __lane);
  __builtin_memcpy((void *)&__value, __words, sizeof __value);
  return __value;
}

// The lanes of the aligned run of this many that holds the caller's.
__CROSSLANE_DEVICE __lanes __tile_lanes(unsigned __size) {
  return __whole_warp >> (__warp_size - __size) << (__crosslane_lane_index() & -__size);
}

// What groups within a warp have in common. `__Group` maps ranks to lanes and back.
template <class __Group> class __warp_collectives {
  __CROSSLANE_DEVICE const __Group &__self() const { return static_cast<const __Group &>(*this); }

public:
  __CROSSLANE_DEVICE void sync() const { __crosslane_warp_sync(__self().__members()); }

  template <class __T> __CROSSLANE_DEVICE __T shfl(__T __value, unsigned __rank) const {
    return __shuffle_object(__self().__members(), __value,
                            __self().__lane_of(__rank % __self().size()));
  }
  template <class __T> __CROSSLANE_DEVICE __T shfl_up(__T __value, unsigned __delta) const {
    const unsigned __own = __self().thread_rank();
    return shfl(__value, __own >= __delta ? __own - __delta : __own);
  }
  template <class __T> __CROSSLANE_DEVICE __T shfl_down(__T __value, unsigned __delta) const {
    const unsigned __own = __self().thread_rank();
    return shfl(__value, __delta < __self().size() - __own ? __own + __delta : __own);
  }
  template <class __T> __CROSSLANE_DEVICE __T shfl_xor(__T __value, unsigned __flipped) const {
    return shfl(__value, __self().thread_rank() ^ __flipped);
  }

  __CROSSLANE_DEVICE __mask_result ballot(int __vote) const {
    return __self().__ranks_of(__crosslane_warp_ballot(__self().__members(), __vote != 0));
  }
  __CROSSLANE_DEVICE int any(int __vote) const {
    return __crosslane_warp_ballot(__self().__members(), __vote != 0) != 0;
  }
  __CROSSLANE_DEVICE int all(int __vote) const { return !any(!__vote); }

  template <class __T> __CROSSLANE_DEVICE __mask_result match_any(__T __value) const {
    return __self().__ranks_of(__crosslane::__match_any(__self().__members(), __value));
  }
  template <class __T> __CROSSLANE_DEVICE __mask_result match_all(__T __value, int &__agree) const {
    return __self().__ranks_of(__crosslane::__match_all(__self().__members(), __value, &__agree));
  }
};

// Through which the warps of a larger tile meet, and pass values.
struct __tile_memory {
  enum { __warps = 1024 / __warp_size, __slot_bytes = 32 };
  // One for each tile of each size.
  unsigned __barriers[__warps];
  alignas(16) char __slots[__warps][__slot_bytes];
};

__CROSSLANE_DEVICE __tile_memory &__memory_of_tiles() {
  __shared__ __tile_memory __memory;
  return __memory;
}

} // namespace __crosslane

// libcu++ declares some of these itself, in this inner namespace.
namespace cooperative_groups {
namespace __v1 {

// Any group, where its kind is not known until the program runs.
class thread_group {
public:
  enum __kind { __within_warp, __block, __grid };
  __kind __which;
  __crosslane::__lanes __mask;

  __CROSSLANE_DEVICE explicit thread_group(__kind __which, __crosslane::__lanes __mask = 0)
      : __which(__which), __mask(__mask) {}

  __CROSSLANE_DEVICE void sync() const {
    if (__which == __block)
      __crosslane_barrier();
    else if (__which == __within_warp)
      __crosslane_warp_sync(__mask);
    else
      __crosslane::__sync_grid();
  }
  __CROSSLANE_DEVICE unsigned long long thread_rank() const {
    using namespace __crosslane;
    if (__which == __within_warp)
      return __builtin_popcountll(__mask & ((1ull << __crosslane_lane_index()) - 1));
    return __rank_in_block() + (__which == __grid ? __rank_of_block() * __block_threads() : 0);
  }
  __CROSSLANE_SIZES(__which == __within_warp
                        ? __builtin_popcountll(__mask)
                        : __crosslane::__block_threads() *
                              (__which == __grid ? __crosslane::__grid_blocks() : 1))
};

class thread_block : public thread_group {
public:
  __CROSSLANE_DEVICE thread_block() : thread_group(__block) {}

  static __CROSSLANE_DEVICE void sync() { __crosslane_barrier(); }
  static __CROSSLANE_DEVICE unsigned thread_rank() { return __crosslane::__rank_in_block(); }
  static __CROSSLANE_DEVICE unsigned size() { return __crosslane::__block_threads(); }
  static __CROSSLANE_DEVICE unsigned num_threads() { return size(); }
  static __CROSSLANE_DEVICE dim3 group_index() { return blockIdx; }
  static __CROSSLANE_DEVICE dim3 thread_index() { return threadIdx; }
  static __CROSSLANE_DEVICE dim3 group_dim() { return blockDim; }
  static __CROSSLANE_DEVICE dim3 dim_threads() { return blockDim; }

  // Arriving early gains nothing here, so the wait is the whole barrier.
  struct arrival_token {};
  static __CROSSLANE_DEVICE arrival_token barrier_arrive() { return {}; }
  static __CROSSLANE_DEVICE void barrier_wait(arrival_token &&) { sync(); }
};

class grid_group : public thread_group {
public:
  __CROSSLANE_DEVICE grid_group() : thread_group(__grid) {}

  static __CROSSLANE_DEVICE bool is_valid() { return __crosslane_grid_cooperates(); }
  static __CROSSLANE_DEVICE void sync() { __crosslane::__sync_grid(); }
  static __CROSSLANE_DEVICE unsigned long long block_rank() {
    return __crosslane::__rank_of_block();
  }
  static __CROSSLANE_DEVICE unsigned long long num_blocks() { return __crosslane::__grid_blocks(); }
  static __CROSSLANE_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __CROSSLANE_DEVICE unsigned long long size() {
    return num_blocks() * thread_block::size();
  }
  static __CROSSLANE_DEVICE unsigned long long num_threads() { return size(); }
  static __CROSSLANE_DEVICE dim3 block_index() { return blockIdx; }
  static __CROSSLANE_DEVICE dim3 group_dim() { return gridDim; }
  static __CROSSLANE_DEVICE dim3 dim_blocks() { return gridDim; }
  static __CROSSLANE_DEVICE dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static __CROSSLANE_DEVICE dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }

  struct arrival_token {};
  static __CROSSLANE_DEVICE arrival_token barrier_arrive() { return {}; }
  static __CROSSLANE_DEVICE void barrier_wait(arrival_token &&) { sync(); }
};

// A part of a parent group.
class __part : public thread_group {
public:
  __CROSSLANE_DEVICE __part(__crosslane::__lanes __mask, unsigned __rank, unsigned __siblings)
      : thread_group(__within_warp, __mask), __rank(__rank), __siblings(__siblings) {}

  __CROSSLANE_DEVICE unsigned meta_group_rank() const { return __rank; }
  __CROSSLANE_DEVICE unsigned meta_group_size() const { return __siblings; }

private:
  unsigned __rank, __siblings;
};

class coalesced_group : public __part, public __crosslane::__warp_collectives<coalesced_group> {
public:
  __CROSSLANE_DEVICE coalesced_group(__crosslane::__lanes __mask, unsigned __rank = 0,
                                     unsigned __siblings = 1)
      : __part(__mask, __rank, __siblings) {}

  using __warp_collectives::sync;
  __CROSSLANE_DEVICE unsigned thread_rank() const {
    return __builtin_popcountll(__mask & ((1ull << __crosslane_lane_index()) - 1));
  }
  __CROSSLANE_SIZES(unsigned(__builtin_popcountll(__mask)))

  __CROSSLANE_DEVICE __crosslane::__lanes __members() const { return __mask; }
  __CROSSLANE_DEVICE int __lane_of(unsigned __rank) const {
    // The first lane that has more members at or below it than the rank.
    int __lane = 0;
#pragma unroll
    for (int __step = __crosslane::__warp_size / 2; __step > 0; __step /= 2)
      if (unsigned(__builtin_popcountll(__mask & ((1ull << (__lane + __step)) - 1))) <= __rank)
        __lane += __step;
    return __lane;
  }
  __CROSSLANE_DEVICE __crosslane::__lanes __ranks_of(__crosslane::__lanes __some) const {
    __crosslane::__lanes __ranks = 0;
    for (int __lane = __crosslane::__warp_size - 1; __lane >= 0; --__lane)
      if (__mask >> __lane & 1)
        __ranks = __ranks << 1 | (__some >> __lane & 1);
    return __ranks;
  }
};

template <unsigned __size, bool = (__size <= __crosslane::__warp_size)>
class __tile : public __crosslane::__warp_collectives<__tile<__size>> {
public:
  static __CROSSLANE_DEVICE unsigned thread_rank() { return __crosslane_lane_index() % __size; }
  static __CROSSLANE_DEVICE constexpr unsigned size() { return __size; }

  static __CROSSLANE_DEVICE __crosslane::__lanes __members() {
    return __crosslane::__tile_lanes(__size);
  }
  static __CROSSLANE_DEVICE int __lane_of(unsigned __rank) {
    return (__crosslane_lane_index() & -__size) | __rank;
  }
  static __CROSSLANE_DEVICE __crosslane::__lanes __ranks_of(__crosslane::__lanes __some) {
    return __some >> __lane_of(0);
  }
};

// Of several warps.
template <unsigned __size> class __tile<__size, false> {
public:
  enum { __warps = __size / __crosslane::__warp_size };

  static __CROSSLANE_DEVICE unsigned thread_rank() {
    return __crosslane::__rank_in_block() % __size;
  }
  static __CROSSLANE_DEVICE constexpr unsigned size() { return __size; }
  static __CROSSLANE_DEVICE __crosslane::__lanes __members() { return __crosslane::__whole_warp; }

  static __CROSSLANE_DEVICE void sync() {
    using namespace __crosslane;
    if (__size == __block_threads())
      return __crosslane_barrier();
    __crosslane_warp_sync(__whole_warp);
    if (__crosslane_lane_index() == 0)
      __meet<__MEMORY_SCOPE_WRKGRP>(
          &__memory_of_tiles().__barriers[(1024 + __rank_in_block()) / __size], thread_rank() == 0,
          __warps);
    __crosslane_warp_sync(__whole_warp);
  }

  // The chosen lane of each warp gives a value, and then every thread may read them all.
  template <class __T, class __Reader>
  static __CROSSLANE_DEVICE __T __exchange(__T __value, unsigned __lane, __Reader __read) {
    using namespace __crosslane;
    static_assert(sizeof(__T) <= __tile_memory::__slot_bytes,
                  "the type is too large for a tile of several warps");
    auto *__slots = __memory_of_tiles().__slots + __rank_in_block() / __size * __warps;
    if (__crosslane_lane_index() == __lane)
      __builtin_memcpy(__slots[thread_rank() / __warp_size], &__value, sizeof __value);
    sync();
    __value =
        __read([&](unsigned __warp) { return *reinterpret_cast<const __T *>(__slots[__warp]); });
    sync();
    return __value;
  }

  template <class __T> static __CROSSLANE_DEVICE __T shfl(__T __value, unsigned __rank) {
    return __exchange(__value, __rank % __crosslane::__warp_size,
                      __pick<__T>{__rank % __size / __crosslane::__warp_size});
  }
  static __CROSSLANE_DEVICE int any(int __vote) {
    return __exchange(int(__crosslane_warp_ballot(__members(), __vote != 0) != 0), 0, __either());
  }
  static __CROSSLANE_DEVICE int all(int __vote) { return !any(!__vote); }

private:
  template <class __T> struct __pick {
    template <class __Slots> __CROSSLANE_DEVICE __T operator()(__Slots __of) const {
      return __of(__warp);
    }
    unsigned __warp;
  };
  struct __either {
    template <class __Slots> __CROSSLANE_DEVICE int operator()(__Slots __of) const {
      int __any = 0;
      for (unsigned __warp = 0; __warp < __warps; ++__warp)
        __any |= __of(__warp);
      return __any;
    }
  };
};

template <unsigned __size, class __Parent = void>
class thread_block_tile : public __part, public __tile<__size> {
  static_assert(__size != 0 && __size <= 1024 && (__size & (__size - 1)) == 0,
                "a tile's size must be a power of two, up to 1024");

public:
  __CROSSLANE_DEVICE thread_block_tile(unsigned __rank, unsigned __siblings)
      : __part(__tile<__size>::__members(), __rank, __siblings) {}
  template <class __Other>
  __CROSSLANE_DEVICE thread_block_tile(const thread_block_tile<__size, __Other> &__other)
      : __part(__other) {}

  using __tile<__size>::sync;
  using __tile<__size>::thread_rank;
  using __tile<__size>::size;
  static __CROSSLANE_DEVICE constexpr unsigned num_threads() { return __size; }
};

// Programs for GPUs before 8.0 supply this. Tiles here have memory of their own.
template <unsigned = 1024> struct block_tile_memory {};

__CROSSLANE_DEVICE thread_block this_thread_block() { return {}; }
template <unsigned __most>
__CROSSLANE_DEVICE thread_block this_thread_block(block_tile_memory<__most> &) {
  return {};
}
__CROSSLANE_DEVICE grid_group this_grid() { return {}; }
__CROSSLANE_DEVICE coalesced_group coalesced_threads() { return __crosslane_warp_active(); }

template <unsigned __size> __CROSSLANE_DEVICE void __prepare_tiles(const thread_group &) {}

// All of the block is here, so this is where the barriers of large tiles can be cleared.
template <unsigned __size> __CROSSLANE_DEVICE void __prepare_tiles(const thread_block &__block) {
  if constexpr (__size > __crosslane::__warp_size) {
    __block.sync();
    if (__block.thread_rank() < __crosslane::__tile_memory::__warps)
      __crosslane::__memory_of_tiles().__barriers[__block.thread_rank()] = 0;
    __block.sync();
  }
}

template <unsigned __size, class __Parent>
__CROSSLANE_DEVICE thread_block_tile<__size, __Parent> tiled_partition(const __Parent &__parent) {
  __prepare_tiles<__size>(__parent);
  return {unsigned(__parent.thread_rank() / __size),
          unsigned((__parent.size() + __size - 1) / __size)};
}

__CROSSLANE_DEVICE thread_block_tile<1> this_thread() {
  return tiled_partition<1>(this_thread_block());
}

__CROSSLANE_DEVICE coalesced_group tiled_partition(const thread_group &__parent, unsigned __size) {
  if (__size - 1 >= __crosslane::__warp_size || (__size & (__size - 1)))
    __crosslane_assert_fail("the size is a power of two, up to a warp's", "cooperative_groups.h", 0,
                            "tiled_partition");
  const unsigned __rank = __parent.thread_rank() / __size, __threads = __parent.size();
  const unsigned __siblings = (__threads + __size - 1) / __size;
  if (__parent.__which != thread_group::__within_warp)
    return {__crosslane::__tile_lanes(__size), __rank, __siblings};
  const coalesced_group __whole = __parent.__mask;
  const unsigned __end = __builtin_elementwise_min((__rank + 1) * __size, __threads);
  return {__parent.__mask & ~0ull << __whole.__lane_of(__rank * __size) &
              ~(~1ull << __whole.__lane_of(__end - 1)),
          __rank, __siblings};
}

template <class __Group>
__CROSSLANE_DEVICE coalesced_group binary_partition(const __Group &__parent, bool __side) {
  const __crosslane::__lanes __yes = __crosslane_warp_ballot(__parent.__members(), __side);
  const __crosslane::__lanes __no = __crosslane_warp_ballot(__parent.__members(), !__side);
  return {__side ? __yes : __no, __side && __no, unsigned(!!__yes + !!__no)};
}

template <class __Group, class __Label>
__CROSSLANE_DEVICE coalesced_group labeled_partition(const __Group &__parent, __Label __label) {
  const __crosslane::__lanes __peers = __crosslane::__match_any(__parent.__members(), __label);
  const unsigned __leader = __builtin_ctzll(__peers);
  const __crosslane::__lanes __leaders =
      __crosslane_warp_ballot(__parent.__members(), __leader == __crosslane_lane_index());
  return {__peers, unsigned(__builtin_popcountll(__leaders & ((1ull << __leader) - 1))),
          unsigned(__builtin_popcountll(__leaders))};
}

template <class __Group> __CROSSLANE_DEVICE void sync(const __Group &__group) { __group.sync(); }
template <class __Group> __CROSSLANE_DEVICE void synchronize(const __Group &__group) {
  __group.sync();
}
template <class __Group>
__CROSSLANE_DEVICE auto thread_rank(const __Group &__group) -> decltype(__group.thread_rank()) {
  return __group.thread_rank();
}
template <class __Group>
__CROSSLANE_DEVICE auto group_size(const __Group &__group) -> decltype(__group.size()) {
  return __group.size();
}

template <class __Group, class __Function, class... __Arguments>
__CROSSLANE_DEVICE void invoke_one(const __Group &__group, __Function &&__function,
                                   __Arguments &&...__arguments) {
  if (__group.thread_rank() == 0)
    __function(static_cast<__Arguments &&>(__arguments)...);
}

template <class __Group, class __Function, class... __Arguments>
__CROSSLANE_DEVICE auto invoke_one_broadcast(const __Group &__group, __Function &&__function,
                                             __Arguments &&...__arguments) ->
    typename std::decay<decltype(__function(static_cast<__Arguments &&>(__arguments)...))>::type {
  typename std::decay<decltype(__function(static_cast<__Arguments &&>(__arguments)...))>::type
      __result{};
  if (__group.thread_rank() == 0)
    __result = __function(static_cast<__Arguments &&>(__arguments)...);
  return __group.shfl(__result, 0);
}

} // namespace __v1
using namespace __v1;
} // namespace cooperative_groups

#undef __CROSSLANE_SIZES
