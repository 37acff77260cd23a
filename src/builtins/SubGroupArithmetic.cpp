// Scans and reductions over those of a sub-group's work-items that call them together.

#include "builtins/Collectives.h"

namespace crosslane::builtins {
namespace {

constexpr int none = -1;

int lastOf(uint lanes) { return 31 - __builtin_clzg(lanes, 32); }
int lastBelowOwn(uint lanes) { return lastOf(lanes & ((1U << laneIndex()) - 1)); }

/// Absent lanes cannot pass values on, so the peers form a list and double their reach each trip.
template <template <typename> class Operation, typename T>
T scanPeers(Lanes active, uint peers, T value) {
  int earlier = lastBelowOwn(peers);
  for (uint reach = 1; reach < warpSize; reach *= 2) {
    const T both = Operation<T>::combine(shuffle(active, value, earlier), value);
    const int further = shuffle(active, earlier, earlier);
    value = earlier == none ? value : both;
    earlier = earlier == none ? none : further;
  }
  return value;
}

template <template <typename> class Operation, typename T> T inclusive(T value) {
  const Lanes active = activeLanes();
  return scanPeers<Operation>(active, active, value);
}

template <template <typename> class Operation, typename T> T exclusive(T value) {
  const Lanes active = activeLanes();
  const int earlier = lastBelowOwn(active);
  const T scanned = shuffle(active, scanPeers<Operation>(active, active, value), earlier);
  return earlier == none ? Operation<T>::identity : scanned;
}

/// The size is a power of two.
template <template <typename> class Operation, typename T> T reduceCluster(T value, uint size) {
  const Lanes active = activeLanes();
  const uint cluster = size < warpSize ? ((1U << size) - 1) << (laneIndex() & -size) : ~0U;
  const uint peers = active & cluster;
  return shuffle(active, scanPeers<Operation>(active, peers, value), lastOf(peers));
}

} // namespace

#define COLLECTIVES(name, Operation, operand)                                                      \
  static T sub_group_non_uniform_scan_inclusive_##name(T value) {                                  \
    return inclusive<Operation>(operand);                                                          \
  }                                                                                                \
  static T sub_group_non_uniform_scan_exclusive_##name(T value) {                                  \
    return exclusive<Operation>(operand);                                                          \
  }                                                                                                \
  static T sub_group_non_uniform_reduce_##name(T value) {                                          \
    return reduceCluster<Operation>(operand, warpSize);                                            \
  }                                                                                                \
  static T sub_group_clustered_reduce_##name(T value, uint size) {                                 \
    return reduceCluster<Operation>(operand, size);                                                \
  }

template <typename T> struct ActiveArithmetic {
  COLLECTIVES(add, Add, value)
  COLLECTIVES(mul, Mul, value)
  COLLECTIVES(min, Min, value)
  COLLECTIVES(max, Max, value)
};

template <typename T> struct ActiveBits {
  COLLECTIVES(and, And, value)
  COLLECTIVES(or, Or, value)
  COLLECTIVES(xor, Xor, value)
};

template <typename T> struct ActiveLogic {
  COLLECTIVES(logical_and, And, value != 0)
  COLLECTIVES(logical_or, Or, value != 0)
  COLLECTIVES(logical_xor, Xor, value != 0)
};

INSTANTIATE_FOR_INTEGERS(ActiveArithmetic);
INSTANTIATE_FOR_REALS(ActiveArithmetic);
INSTANTIATE_FOR_INTEGERS(ActiveBits);
template struct ActiveLogic<int>;

} // namespace crosslane::builtins
