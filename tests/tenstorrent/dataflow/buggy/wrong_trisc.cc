#include "rig.h"

void kernel_main() {
#if COMPUTE && BUG
  cb_reserve_back(16, 1);
  UNPACK(cb_push_back(16, 1)); // api-misuse: cb_push_back does nothing under TRISC_UNPACK
#else
  cb_reserve_back(16, 1);
  PACK(cb_push_back(16, 1));
#endif
}
