// The twin of stencil-2d.cl.
#include <metal_stdlib>
using namespace metal;

kernel void relax(device const float *in, device float *out, constant uint &width,
                  constant uint &height, uint2 at [[thread_position_in_grid]]) {
  if (at.x >= width || at.y >= height)
    return;
  const uint i = at.y * width + at.x;
  if (at.x > 0 && at.x < width - 1 && at.y > 0 && at.y < height - 1)
    out[i] = 0.2 * (in[i] + in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
  else
    out[i] = in[i];
}
