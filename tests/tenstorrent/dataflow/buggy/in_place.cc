#include "rig.h"

void kernel_main() {
#if READER
  produce(0, 1);
#elif COMPUTE
  init_sfpu(0, 1);
  cb_wait_front(0, 1);
  cb_reserve_back(1, 1);
  acquire_dst();
  copy_tile(0, 0, 0);
  pack_tile(0, 1); // race: data race on page 0 of circular buffer 1
  release_dst();
  if (!BUG) {
    cb_push_back(1, 1);
    cb_wait_front(1, 1);
  }
  acquire_dst();
  copy_tile_to_dst_init_short(1);
  copy_tile(1, 0, 0);
  release_dst();
#endif
}
