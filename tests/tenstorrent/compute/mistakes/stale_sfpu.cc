// The second init replaces the first one's constants.
#include "api/compute/eltwise_unary/exp.h"
#include "api/compute/eltwise_unary/recip.h"

void kernel_main() {
  init_sfpu(0, 16);
  exp_tile_init();
  recip_tile_init(); // note
  acquire_dst();
  recip_tile(0);
#ifdef REPAIRED
  exp_tile_init();
#endif
  exp_tile(0); // finding
  release_dst();
}
