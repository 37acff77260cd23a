// crosslane run hello.c
//
// All 4096 PEs run this together, each with its own variables. It needs no host program.
#include "mncl/device/mncore2.h"

NO_MANGLING void hello(void) {
  printf("Hello, world, from MN-Core 2!\n"); // PE 0 speaks for the board.

  const int pe = crosslane_pe_index();
  const f32x4 powers = {1, pe, pe * pe, 1.0f / (pe + 1)};
  crosslane_printf_pe(3, "PE 3 holds %g\n", powers);

  if (pe % 1024 == 0)
    crosslane_printf_all("PE %4d is the first of group %d\n", pe, pe / 1024);
}
