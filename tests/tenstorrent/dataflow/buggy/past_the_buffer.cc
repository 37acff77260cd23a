#include "rig.h"

// WRITER
void kernel_main() {
  noc_async_write_page(core() + (BUG ? 100 : 0), dram(), get_read_ptr(0)); // out-of-bounds: which no one buffer holds
  noc_async_write_barrier();
}
