#include <metal_stdlib>

kernel void add(device const float *x, device const float *y, device float *z,
                uint i [[thread_position_in_grid]]) {
  z[i] = x[i] + y[i];
}
