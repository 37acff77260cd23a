#include "rig.h"

// READER
void kernel_main() {
  noc_async_read(dram().get_noc_addr(0, 16), get_write_ptr(0) + (BUG ? 0 : 16), 16); // misaligned: 16 and 0 modulo 32 on Wormhole, and 16 and 0 modulo 64 on Blackhole
  noc_async_read_barrier();
}
