// One round copies more tiles than half of DST holds.
#include "api/compute/tile_move_copy.h"

void kernel_main() {
#ifdef REPAIRED
  constexpr uint32_t tiles = 8;
#else
  constexpr uint32_t tiles = 9;
#endif
  init_sfpu(0, 16);
  acquire_dst();
  for (uint32_t i = 0; i < tiles; ++i)
    copy_tile(0, i, i); // finding
  release_dst();
}
