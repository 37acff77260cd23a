#include "rig.h"

// READER
void kernel_main() {
  if (core() == 2)
    return noc_semaphore_set(semaphore(0), 9);
  const uint32_t copy = get_write_ptr(0);
  do {
    noc_async_read(on(2, get_semaphore(0)), copy, 4);
    noc_async_read_barrier();
  } while (*(uint32_t *)copy != 9);
}
