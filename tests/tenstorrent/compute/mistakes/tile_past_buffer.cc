// A tile's index does not wrap at the buffer's end.
#include "api/compute/tile_move_copy.h"

void kernel_main() {
#ifdef REPAIRED
  constexpr uint32_t last = 15;
#else
  constexpr uint32_t last = 16;
#endif
  init_sfpu(0, 16);
  acquire_dst();
  copy_tile(0, last, 0); // finding
  release_dst();
}
