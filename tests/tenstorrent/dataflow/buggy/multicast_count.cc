#include "rig.h"

// WRITER
void kernel_main() {
  if (core() != 0)
    return noc_semaphore_wait(semaphore(0), VALID);
  noc_semaphore_set(semaphore(0), VALID);
  const uint64_t others = get_noc_multicast_addr(xOf(2), row(), xOf(0), row(), get_semaphore(0));
  noc_semaphore_set_multicast(get_semaphore(0), others, BUG ? 3 : 2); // api-misuse: reaches 2 cores, but num_dests is 3
  noc_async_write_barrier();
}
