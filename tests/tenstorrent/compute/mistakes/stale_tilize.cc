// The unpacker still expects rows.
#include "api/compute/tile_move_copy.h"
#include "api/compute/tilize.h"

void kernel_main() {
  compute_kernel_hw_startup(0, 16);
  tilize_init(0, 2, 16); // note
  tilize_block(0, 2, 16);
#ifdef REPAIRED
  tilize_uninit(0, 16);
#endif
  copy_tile_init(1);
  acquire_dst();
  copy_tile(1, 0, 0); // finding
  release_dst();
}
