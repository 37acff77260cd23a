#include "rig.h"

void kernel_main() {
#if READER
  cb_reserve_back(0, 1);
  noc_async_read_page(5, dram(), get_write_ptr(0));
  if (!BUG)
    noc_async_read_barrier();
  cb_push_back(0, 1);
  noc_async_read_barrier();
#elif WRITER
  cb_wait_front(0, 1);
  ASSERT(*(uint32_t *)get_read_ptr(0) == 5); // race: is used before the read that fills it has ended
#endif
}
