#include "rig.h"

void kernel_main() {
#if READER
  produce(0, 2);
  produce(1, 1);
#elif WRITER
  cb_wait_front(0, 1);
  cb_pop_front(0, 1);
#elif COMPUTE
  cb_wait_front(BUG ? 0 : 1, 1);
  cb_pop_front(BUG ? 0 : 1, 1); // api-misuse: circular buffer 0 has two consumers
#endif
}
