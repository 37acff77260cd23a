// The twin of julia.cl.
#include <metal_stdlib>
using namespace metal;

kernel void julia(device int *image, constant int &width, constant int &height,
                  constant float &pitch, constant float &cr, constant float &ci,
                  constant int &limit, uint2 at [[thread_position_in_grid]]) {
  const int2 size(width, height);
  if (any(int2(at) >= size))
    return;
  float2 z = float2(int2(at) - size / 2) * pitch;
  int steps = 0;
  for (; steps < limit && length_squared(z) <= 4; steps++)
    z = float2(z.x * z.x - z.y * z.y + cr, 2 * z.x * z.y + ci);
  image[at.y * width + at.x] = steps;
}
