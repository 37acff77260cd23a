#include "rig.h"

// A token goes round the cores and between two RISCs of each, with no call that waits.
void kernel_main() {
  for (uint32_t lap = 1; lap <= 50; ++lap) {
#if READER
    while (*semaphore(0) != (core() == 0 ? lap - 1 : lap)) {
    }
    *semaphore(1) = lap;
#elif WRITER
    while (*semaphore(1) != lap)
      invalidate_l1_cache();
    noc_inline_dw_write(on((core() + 1) % 3, get_semaphore(0)), lap);
    noc_async_write_barrier();
#endif
  }
}
