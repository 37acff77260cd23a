// A square filter of any radius, with coordinates clamped at the edges.
__kernel void convolve(__global const float *in, __constant float *filter, __global float *out,
                       int width, int height, int radius) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  if (x >= width || y >= height)
    return;
  int side = 2 * radius + 1;
  float sum = 0.0f;
  for (int dy = -radius; dy <= radius; dy++) {
    int row = clamp(y + dy, 0, height - 1);
    for (int dx = -radius; dx <= radius; dx++) {
      int column = clamp(x + dx, 0, width - 1);
      sum += in[row * width + column] * filter[(dy + radius) * side + dx + radius];
    }
  }
  out[y * width + x] = sum;
}
