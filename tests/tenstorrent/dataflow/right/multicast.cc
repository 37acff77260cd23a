#include "rig.h"

// Core 0 sends ten pages to all. Only the semaphores say when a page has come or may be replaced.
void kernel_main() {
  for (uint32_t page = 0; page < 10; ++page) {
#if READER
    cb_reserve_back(0, 1);
    const uint32_t slot = get_write_ptr(0);
    const auto all = [](uint32_t address) {
      return get_noc_multicast_addr(xOf(0), row(), xOf(2), row(), address);
    };
    if (core() == 0) {
      noc_async_read_page(page, dram(), slot);
      noc_async_read_barrier();
      noc_semaphore_wait_min(semaphore(0), 2 * page + 2);
      noc_semaphore_set(semaphore(1), page + 1);
      noc_async_write_multicast(slot, all(slot), pageBytes, 2);
      noc_semaphore_set_multicast(get_semaphore(1), all(get_semaphore(1)), 2);
    } else {
      noc_semaphore_inc(on(0, get_semaphore(0)), 1);
      noc_semaphore_wait(semaphore(1), page + 1);
    }
    cb_push_back(0, 1);
#elif WRITER
    cb_wait_front(0, 1);
    ASSERT(((uint32_t *)get_read_ptr(0))[511] == page);
    cb_pop_front(0, 1);
#endif
  }
  noc_async_full_barrier();
}
