#include "mncl/device/mncore2.h"

// Each of the 4096 PEs takes eight floats.
NO_MANGLING void add(DRAM const f32 *x, DRAM const f32 *y, DRAM f32 *z) {
  f32x4x2 left, right;
  __builtin_scatter(x, NUM_PE * sizeof left, &left, sizeof left);
  __builtin_scatter(y, NUM_PE * sizeof right, &right, sizeof right);
  left += right;
  __builtin_gather(&left, sizeof left, z, NUM_PE * sizeof left);
}
