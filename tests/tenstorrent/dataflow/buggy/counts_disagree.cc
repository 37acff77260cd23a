#include "rig.h"

void kernel_main() {
#if READER
  produce(0, BUG ? 2 : 3);
#elif WRITER
  for (int page = 0; page < 3; ++page) {
    cb_wait_front(0, 1); // deadlock: pushed 2, popped 2; its producer counts_disagree.cc has ended
    cb_pop_front(0, 1);
  }
#endif
}
