// It leaves out tile_regs_wait.
#include "api/compute/tile_move_copy.h"

void kernel_main() {
  init_sfpu(0, 16);
  tile_regs_acquire();
  copy_tile(0, 0, 0);
  tile_regs_commit();
#ifdef REPAIRED
  tile_regs_wait();
#endif
  pack_tile(0, 16); // finding
  tile_regs_release();
}
