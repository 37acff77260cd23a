// Collectives that all the work-items of a sub-group call.

#include "builtins/Collectives.h"

namespace crosslane::builtins {

int sub_group_all(int predicate) { return warpBallot(wholeWarp, predicate == 0) == 0; }
int sub_group_any(int predicate) { return warpBallot(wholeWarp, predicate != 0) != 0; }

#define COLLECTIVES(name, Operation)                                                               \
  static T sub_group_scan_inclusive_##name(T value) { return scanWarp<Operation>(value); }         \
  static T sub_group_scan_exclusive_##name(T value) {                                              \
    return withoutOwn<Operation>(scanWarp<Operation>(value));                                      \
  }                                                                                                \
  static T sub_group_reduce_##name(T value) {                                                      \
    return shuffle(wholeWarp, scanWarp<Operation>(value), warpThreads() - 1);                      \
  }

template <typename T> struct SubGroupCollectives {
  COLLECTIVES(add, Add)
  COLLECTIVES(min, Min)
  COLLECTIVES(max, Max)

  static T sub_group_broadcast(T value, uint lane) { return shuffle(wholeWarp, value, lane); }
};

INSTANTIATE_FOR_INTEGERS(SubGroupCollectives);
INSTANTIATE_FOR_REALS(SubGroupCollectives);

} // namespace crosslane::builtins
