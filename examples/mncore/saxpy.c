// crosslane run saxpy.c saxpy_host.cc
#include "mncl/device/mncore2.h"

enum { VECTORS = 4 };

// y = a * x + y, for 32 floats on each PE.
NO_MANGLING void saxpy(f32 a, DRAM const f32 *x, DRAM f32 *y) {
  f32x4x2 xs[VECTORS], ys[VECTORS];
  __builtin_scatter(x, NUM_PE * sizeof xs, xs, sizeof xs);
  __builtin_scatter(y, NUM_PE * sizeof ys, ys, sizeof ys);
  for (int i = 0; i < VECTORS; ++i)
    ys[i] += a * xs[i];
  __builtin_gather(ys, sizeof ys, y, NUM_PE * sizeof ys);
}
