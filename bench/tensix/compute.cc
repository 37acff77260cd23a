#include "api/compute/matmul.h"
#include "shape.h"

void kernel_main() {
  constexpr uint32_t tiles = blockRows * blockColumns;
  mm_block_init(bufferA, bufferB, bufferC, false, blockColumns, blockRows, 1);

  for (uint32_t block = 0; block < get_compile_time_arg_val(0); ++block) {
    tile_regs_acquire();
    for (uint32_t k = 0; k < sideTiles; ++k) {
      cb_wait_front(bufferA, blockRows);
      cb_wait_front(bufferB, blockColumns);
      matmul_block(bufferA, bufferB, 0, 0, 0, false, blockColumns, blockRows, 1);
      cb_pop_front(bufferA, blockRows);
      cb_pop_front(bufferB, blockColumns);
    }
    tile_regs_commit();

    cb_reserve_back(bufferC, tiles);
    tile_regs_wait();
    pack_tile_block(0, bufferC, tiles);
    tile_regs_release();
    cb_push_back(bufferC, tiles);
  }
}
