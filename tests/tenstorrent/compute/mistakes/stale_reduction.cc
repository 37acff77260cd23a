// The packer's mask outlives the reduction.
#include "api/compute/reduce.h"
#include "api/compute/tile_move_copy.h"

void kernel_main() {
  compute_kernel_hw_startup(0, 1, 16);
  reduce_init<PoolType::SUM, ReduceDim::REDUCE_ROW>(0, 1, 16); // note
  acquire_dst();
  reduce_tile<PoolType::SUM, ReduceDim::REDUCE_ROW>(0, 1, 0, 0, 0);
  pack_tile(0, 16);
  release_dst();
#ifdef REPAIRED
  reduce_uninit();
#endif
  copy_tile_init(0);
  acquire_dst();
  copy_tile(0, 0, 0);
  pack_tile(0, 16); // finding
  release_dst();
}
