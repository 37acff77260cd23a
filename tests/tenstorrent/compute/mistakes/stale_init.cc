// It reloads a partial sum, and goes on multiplying.
#include "api/compute/matmul.h"
#include "api/compute/tile_move_copy.h"

void kernel_main() {
  mm_init(0, 1, 16);
  acquire_dst();
  copy_tile_to_dst_init_short(0); // note
  copy_tile(0, 1, 0);
#ifdef REPAIRED
  mm_init_short(0, 1);
#endif
  matmul_tiles(0, 1, 0, 0, 0); // finding
  pack_tile(0, 16);
  release_dst();
}
