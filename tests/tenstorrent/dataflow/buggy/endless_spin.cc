#include "rig.h"

// WRITER
void kernel_main() {
  volatile uint32_t *flag = semaphore(1);
  *flag = BUG ? 3 : 4;
  while (*flag != 4) { // deadlock: keeps reading semaphore 1, which stays 3
  }
}
