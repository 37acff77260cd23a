// A short init does not change the unpacker's format.
#include "api/compute/tile_move_copy.h"

void kernel_main() {
  init_sfpu(0, 16); // note
  acquire_dst();
#ifdef REPAIRED
  copy_tile_to_dst_init_short_with_dt(0, 2);
#else
  copy_tile_to_dst_init_short(2);
#endif
  copy_tile(2, 0, 0); // finding
  release_dst();
}
