#include "rig.h"

// READER
void kernel_main() {
  if (core() == 0) {
    noc_async_write(get_write_ptr(0), on(1, get_write_ptr(1)), 64); // race: page 0 of circular buffer 1 of core (1,0)
    noc_semaphore_inc(on(1, get_semaphore(0)), 1, BUG ? 1 : 0);
    noc_semaphore_wait(semaphore(0), 1);
  } else if (core() == 1) {
    noc_semaphore_wait(semaphore(0), 1);
    ASSERT(*(uint32_t *)get_write_ptr(1) == 0);
    noc_semaphore_inc(on(0, get_semaphore(0)), 1, 1);
  }
  noc_async_full_barrier(0);
  noc_async_full_barrier(1);
}
