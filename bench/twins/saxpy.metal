// The twin of saxpy.cl.
#include <metal_stdlib>
using namespace metal;

kernel void saxpy(constant float &a, device const float *x, device float *y, constant uint &n,
                  uint i [[thread_position_in_grid]]) {
  if (i < n)
    y[i] = a * x[i] + y[i];
}
