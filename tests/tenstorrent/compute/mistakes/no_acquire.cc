// It leaves out tile_regs_acquire.
#include "api/compute/tile_move_copy.h"

void kernel_main() {
  init_sfpu(0, 16);
#ifdef REPAIRED
  tile_regs_acquire();
#endif
  copy_tile(0, 0, 0); // finding
  tile_regs_commit();
  tile_regs_wait();
  pack_tile(0, 16);
  tile_regs_release();
}
