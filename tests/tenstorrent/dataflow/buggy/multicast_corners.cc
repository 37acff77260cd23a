#include "rig.h"

// WRITER
void kernel_main() {
  if (core() != 0)
    return noc_semaphore_wait(semaphore(0), VALID);
  noc_semaphore_set(semaphore(0), VALID);
  const uint64_t others = get_noc_multicast_addr(xOf(BUG ? 1 : 2), row(), xOf(BUG ? 2 : 1), row(), get_semaphore(0));
  noc_semaphore_set_multicast(get_semaphore(0), others, 2); // api-misuse: corners the wrong way round
  noc_async_write_barrier();
}
