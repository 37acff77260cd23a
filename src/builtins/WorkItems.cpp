// Where a work-item is in its launch.

#include "builtins/Threads.h"

namespace crosslane::builtins {
namespace {

/// Operations take only constant dimensions. Given a constant, this folds to one of them.
template <auto Operation> ulong along(uint dimension, ulong otherwise) {
  switch (dimension) {
  case 0:
    return Operation(0);
  case 1:
    return Operation(1);
  case 2:
    return Operation(2);
  default:
    return otherwise;
  }
}

} // namespace

uint get_work_dim() { return gridDimensions(); }
ulong get_global_id(uint dimension) { return along<globalIndex>(dimension, 0); }
ulong get_global_size(uint dimension) { return along<globalSize>(dimension, 1); }
ulong get_global_offset(uint dimension) { return along<globalOffset>(dimension, 0); }
ulong get_local_id(uint dimension) { return along<threadIndex>(dimension, 0); }
ulong get_local_size(uint dimension) { return along<blockSize>(dimension, 1); }
ulong get_enqueued_local_size(uint dimension) { return along<fullBlockSize>(dimension, 1); }
ulong get_group_id(uint dimension) { return along<blockIndex>(dimension, 0); }
ulong get_num_groups(uint dimension) { return along<gridSize>(dimension, 1); }
ulong get_local_linear_id() { return linearThreadIndex(); }

ulong get_global_linear_id() {
  const ulong x = globalIndex(0) - globalOffset(0);
  const ulong y = globalIndex(1) - globalOffset(1);
  const ulong z = globalIndex(2) - globalOffset(2);
  return (z * globalSize(1) + y) * globalSize(0) + x;
}

uint get_sub_group_id() { return warpIndex(); }
uint get_sub_group_local_id() { return laneIndex(); }
uint get_sub_group_size() { return warpThreads(); }
uint get_max_sub_group_size() { return mostWarpThreads(); }
uint get_num_sub_groups() { return warpsFor(blockThreads()); }
uint get_enqueued_num_sub_groups() { return warpsFor(fullBlockThreads()); }

} // namespace crosslane::builtins
