#include "rig.h"

// WRITER
void kernel_main() {
  noc_async_write_page(core(), dram(), get_read_ptr(0)); // api-misuse: ends with a NoC write in flight
  noc_semaphore_inc(on(0, get_semaphore(0)), 1);         // api-misuse: noc_async_atomic_barrier()
  if (!BUG)
    noc_async_full_barrier();
}
