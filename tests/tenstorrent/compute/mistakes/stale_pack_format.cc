// It packs to buffers of two formats.
#include "api/compute/tile_move_copy.h"

void kernel_main() {
  init_sfpu(0, 16); // note
  acquire_dst();
  copy_tile(0, 0, 0);
  pack_tile(0, 16);
#ifdef REPAIRED
  pack_reconfig_data_format(16, 17);
#endif
  pack_tile(0, 17); // finding
  release_dst();
}
