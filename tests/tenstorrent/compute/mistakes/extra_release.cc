// It ends each round in both the newer way and the older.
#include "api/compute/tile_move_copy.h"

void kernel_main() {
  init_sfpu(0, 16);
  for (uint32_t i = 0; i < 5; ++i) {
    tile_regs_acquire();
    copy_tile(0, i, 0);
    tile_regs_commit();
    tile_regs_wait();
    pack_tile(0, 16);
    tile_regs_release();
#ifndef REPAIRED
    release_dst(); // finding
#endif
  }
}
