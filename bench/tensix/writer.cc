#include "api/dataflow/dataflow_api.h"
#include "shape.h"

void kernel_main() {
  constexpr uint32_t tileBytes = get_tile_size(bufferC);
  constexpr uint32_t tiles = blockRows * blockColumns;
  const auto c = TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(2), tileBytes);

  for (uint32_t block = get_arg_val<uint32_t>(0); block < get_arg_val<uint32_t>(1); ++block) {
    cb_wait_front(bufferC, tiles);
    for (uint32_t i = 0; i < tiles; ++i)
      noc_async_write_tile((topOf(block) + i / blockColumns) * sideTiles + leftOf(block) +
                               i % blockColumns,
                           c, get_read_ptr(bufferC) + i * tileBytes);
    noc_async_write_barrier();
    cb_pop_front(bufferC, tiles);
  }
}
