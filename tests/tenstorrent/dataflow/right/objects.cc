#include "rig.h"

#include <api/dataflow/circular_buffer.h>
#if !COMPUTE
#include <api/core_local_mem.h>
#include <api/dataflow/noc_semaphore.h>
#include <api/tensor/noc_traits.h>
#endif

constexpr uint32_t secondArgument() {
  if constexpr (kernel_compile_time_args.size() > 1)
    return get_compile_time_arg_val(1);
  return 0;
}
static_assert(secondArgument() == 0);

// Core 0 sends pages 3 and 4 to all, and each TRISC learns what they hold.
void kernel_main() {
  CircularBuffer pages(0);
#if READER
  const Noc noc;
  Semaphore<> ready(0), sent(1);
  pages.reserve_back(2);
  if (core() == 0) {
    const auto tensor = dram();
    for (const auto page : tensor.pages(3, 5))
      noc.async_read(page, pages, pageBytes, {},
                     {.offset_bytes = (page.page_id() - 3) * pageBytes});
    noc.async_read_barrier();
    ready.down(2);
    noc.async_write_multicast(use<CircularBuffer::AddrSelector::WRITE_PTR>(pages), pages,
                              2 * pageBytes, 2, {}, {xOf(0), row(), xOf(2), row()});
    sent.up(1);
    sent.set_multicast(noc, xOf(0), row(), xOf(2), row(), 2);
  } else {
    ready.up(noc, xOf(0), row(), 1);
    sent.wait(1);
  }
  CoreLocalMem<uint32_t> first(pages.get_write_ptr()), copy(get_write_ptr(1));
  ASSERT(*first == 3 && (first + 512)[511] == 4 && copy - first == pageBytes);
  noc.async_read(dram(), copy, 64, {.page_id = 7}, {});
  noc.async_read(AllocatorBank<DRAM>(), copy, 64, {.bank_id = 5, .addr = get_arg_val<uint32_t>(0)},
                 {.offset_bytes = 64});
  noc.async_full_barrier();
  ASSERT(copy[15] == 7 && copy[16] == 5);
  ASSERT(get_local_cb_interface(0).fifo_page_size == pageBytes);
  pages.push_back(2);
#else
  pages.wait_front(2);
  ASSERT(pages.read_tile_value(1, 9) == 4);
  ASSERT(*(uint32_t *)pages.get_tile_address(0) == 3);
  pages.pop_front(2);
#endif
}
