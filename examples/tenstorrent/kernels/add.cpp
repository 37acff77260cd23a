#include "api/compute/eltwise_binary.h"

void kernel_main() {
  binary_op_init_common(0, 1, 16);
  add_tiles_init(0, 1);

  for (uint32_t tile = 0; tile < get_compile_time_arg_val(0); ++tile) {
    cb_wait_front(0, 1);
    cb_wait_front(1, 1);
    tile_regs_acquire();
    add_tiles(0, 1, 0, 0, 0);
    tile_regs_commit();
    cb_pop_front(0, 1);
    cb_pop_front(1, 1);

    cb_reserve_back(16, 1);
    tile_regs_wait();
    pack_tile(0, 16);
    tile_regs_release();
    cb_push_back(16, 1);
  }
}
