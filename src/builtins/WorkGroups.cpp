// Collectives that all the work-items of a work-group call.

#include "builtins/Collectives.h"

namespace crosslane::builtins {
namespace {

/// No device runs larger blocks.
constexpr uint maxBlockThreads = 1024;

/// A value from each warp. Every collective ends with a barrier, so that the next may use it.
[[clang::loader_uninitialized]] ulong [[clang::address_space(3)]] posts[maxBlockThreads / warpSize];

template <typename T> T broadcast(T value, bool isSource) {
  if (isSource)
    posts[0] = packed(value);
  blockBarrier();
  const T result = unpacked<T>(posts[0]);
  blockBarrier();
  return result;
}

/// Combines the totals of the block's first warps, given the result of scanWarp.
template <template <typename> class Operation, typename T> T ofFirstWarps(T scanned, uint warps) {
  if (laneIndex() == warpThreads() - 1)
    posts[warpIndex()] = packed(scanned);
  blockBarrier();
  T total = Operation<T>::identity;
  for (uint warp = 0; warp < warps; ++warp)
    total = Operation<T>::combine(total, unpacked<T>(posts[warp]));
  blockBarrier();
  return total;
}

template <template <typename> class Operation, typename T> T scan(T value, bool isInclusive) {
  const T scanned = scanWarp<Operation>(value);
  const T inWarp = isInclusive ? scanned : withoutOwn<Operation>(scanned);
  return Operation<T>::combine(ofFirstWarps<Operation>(scanned, warpIndex()), inWarp);
}

} // namespace

int work_group_all(int predicate) { return barrierCount(predicate == 0) == 0; }
int work_group_any(int predicate) { return barrierCount(predicate != 0) != 0; }

#define COLLECTIVES(name, Operation)                                                               \
  static T work_group_scan_inclusive_##name(T value) { return scan<Operation>(value, true); }      \
  static T work_group_scan_exclusive_##name(T value) { return scan<Operation>(value, false); }     \
  static T work_group_reduce_##name(T value) {                                                     \
    return ofFirstWarps<Operation>(scanWarp<Operation>(value), warpsFor(blockThreads()));          \
  }

template <typename T> struct WorkGroupCollectives {
  COLLECTIVES(add, Add)
  COLLECTIVES(min, Min)
  COLLECTIVES(max, Max)

  static T work_group_broadcast(T value, ulong x) {
    return broadcast(value, linearThreadIndex() == x);
  }
  static T work_group_broadcast(T value, ulong x, ulong y) {
    return work_group_broadcast(value, y * blockSize(0) + x);
  }
  static T work_group_broadcast(T value, ulong x, ulong y, ulong z) {
    return work_group_broadcast(value, x, z * blockSize(1) + y);
  }
};

template struct WorkGroupCollectives<int>;
template struct WorkGroupCollectives<uint>;
template struct WorkGroupCollectives<long>;
template struct WorkGroupCollectives<ulong>;
INSTANTIATE_FOR_REALS(WorkGroupCollectives);

} // namespace crosslane::builtins
