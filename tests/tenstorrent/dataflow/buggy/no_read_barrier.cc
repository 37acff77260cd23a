#include "rig.h"

// READER
void kernel_main() {
  noc_async_read_page(5, dram(), get_write_ptr(0));
  if (!BUG)
    noc_async_read_barrier();
  const uint32_t first = *words(get_write_ptr(0)); // race: page 0 of circular buffer 0 is used before the read
  noc_async_read_barrier();
  // The data really comes late.
  ASSERT(first == (BUG ? 0 : 5));
}
