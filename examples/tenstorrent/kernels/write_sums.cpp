#include "api/dataflow/dataflow_api.h"
#include "api/debug/dprint.h"

void kernel_main() {
  const uint32_t first = get_arg_val<uint32_t>(0);
  const uint32_t count = get_arg_val<uint32_t>(1);
  const auto sums =
      TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(2), get_tile_size(16));

  for (uint32_t tile = first; tile < first + count; ++tile) {
    cb_wait_front(16, 1);
    noc_async_write_tile(tile, sums, get_read_ptr(16));
    noc_async_write_barrier();
    cb_pop_front(16, 1);
  }
  DPRINT << "wrote tiles " << first << " to " << first + count - 1 << ENDL();
}
