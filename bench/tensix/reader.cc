#include "api/dataflow/dataflow_api.h"
#include "shape.h"

void kernel_main() {
  constexpr uint32_t tileBytes = get_tile_size(bufferA);
  constexpr auto layoutOfA = TensorAccessorArgs<0>();
  constexpr auto layoutOfB = TensorAccessorArgs<layoutOfA.next_compile_time_args_offset()>();
  const auto a = TensorAccessor(layoutOfA, get_arg_val<uint32_t>(2), tileBytes);
  const auto b = TensorAccessor(layoutOfB, get_arg_val<uint32_t>(3), tileBytes);

  for (uint32_t block = get_arg_val<uint32_t>(0); block < get_arg_val<uint32_t>(1); ++block)
    for (uint32_t k = 0; k < sideTiles; ++k) {
      cb_reserve_back(bufferA, blockRows);
      cb_reserve_back(bufferB, blockColumns);
      for (uint32_t i = 0; i < blockRows; ++i)
        noc_async_read_tile((topOf(block) + i) * sideTiles + k, a,
                            get_write_ptr(bufferA) + i * tileBytes);
      for (uint32_t i = 0; i < blockColumns; ++i)
        noc_async_read_tile(k * sideTiles + leftOf(block) + i, b,
                            get_write_ptr(bufferB) + i * tileBytes);
      noc_async_read_barrier();
      cb_push_back(bufferA, blockRows);
      cb_push_back(bufferB, blockColumns);
    }
}
