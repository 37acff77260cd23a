#include "api/dataflow/dataflow_api.h"

void kernel_main() {
  const uint32_t first = get_arg_val<uint32_t>(0);
  const uint32_t count = get_arg_val<uint32_t>(1);
  constexpr auto aLayout = TensorAccessorArgs<0>();
  constexpr auto bLayout = TensorAccessorArgs<aLayout.next_compile_time_args_offset()>();
  const auto a = TensorAccessor(aLayout, get_arg_val<uint32_t>(2), get_tile_size(0));
  const auto b = TensorAccessor(bLayout, get_arg_val<uint32_t>(3), get_tile_size(1));

  for (uint32_t tile = first; tile < first + count; ++tile) {
    cb_reserve_back(0, 1);
    cb_reserve_back(1, 1);
    noc_async_read_tile(tile, a, get_write_ptr(0));
    noc_async_read_tile(tile, b, get_write_ptr(1));
    noc_async_read_barrier();
    cb_push_back(0, 1);
    cb_push_back(1, 1);
  }
}
