#include "rig.h"

// WRITER
void kernel_main() {
  if (core() == 1)
    noc_semaphore_wait(semaphore(0), 1);
  if (core() == 0)
    noc_semaphore_inc(BUG ? get_noc_addr(1, 0, get_semaphore(0)) : on(1, get_semaphore(0)), 1); // api-misuse: (1,0), where Wormhole has an Ethernet core
  noc_async_atomic_barrier();
}
