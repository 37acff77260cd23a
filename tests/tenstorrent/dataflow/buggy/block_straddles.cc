#include "rig.h"

void kernel_main() {
  constexpr uint32_t block = BUG ? 3 : 2;
  for (int trip = 0; trip < 2; ++trip) {
#if READER
    cb_reserve_back(0, block);
    cb_push_back(0, block); // api-misuse: 3 pages from page 3 straddles the end of circular buffer 0, which holds 4
#elif WRITER
    cb_wait_front(0, block); // api-misuse: straddles
    cb_pop_front(0, block);  // api-misuse: straddles
#endif
  }
}
