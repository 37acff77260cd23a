// The escape time of each pixel of a Julia set.
__kernel void julia(__global int *image, int width, int height, float pitch, float cr, float ci,
                    int limit) {
  int px = get_global_id(0);
  int py = get_global_id(1);
  if (px >= width || py >= height)
    return;
  float x = (px - width / 2) * pitch;
  float y = (py - height / 2) * pitch;
  int steps;
  for (steps = 0; steps < limit; steps++) {
    if (x * x + y * y > 4.0f)
      break;
    float next = x * x - y * y + cr;
    y = 2.0f * x * y + ci;
    x = next;
  }
  image[py * width + px] = steps;
}
