#include "rig.h"

// WRITER
void kernel_main() {
  noc_async_write_page(core(), dram(), get_read_ptr(0));
  if (!BUG)
    noc_async_writes_flushed();
  words(get_read_ptr(0))[9] = 1; // race: is changed before the write from it has left
  noc_async_write_barrier();
}
