// The escape time of each pixel of the Mandelbrot set.
#include "benchmark.h"

constexpr int width = 2048;
constexpr int height = 1536;
constexpr int limit = 256;
constexpr float left = -2.25f;
constexpr float top = -1.125f;
constexpr float pixel = 3.0f / width;

__host__ __device__ inline int escapeTime(int column, int row, int maxSteps) {
  const float cx = left + column * pixel;
  const float cy = top + row * pixel;
  float x = 0;
  float y = 0;
  int steps = 0;
  while (steps < maxSteps && x * x + y * y <= 4) {
    const float nextX = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = nextX;
    ++steps;
  }
  return steps;
}

#ifdef __CUDACC__

__global__ void mandelbrot(int *image, int columns, int rows, int maxSteps) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column < columns && row < rows)
    image[row * columns + column] = escapeTime(column, row, maxSteps);
}

void draw(int *image) {
  mandelbrot<<<dim3((width + 15) / 16, (height + 15) / 16), dim3(16, 16)>>>(image, width, height,
                                                                            limit);
}

#else

constexpr int strip = 64;

// GCC cannot vectorise a loop over pixels that has a `while` in it, so the loops change places: a
// strip of pixels steps together, four steps between tests. Pixels that have escaped stand still.
void drawStrip(int *out, int firstColumn, int row) {
  const float cy = top + row * pixel;
  alignas(64) float xs[strip] = {}, ys[strip] = {};
  alignas(64) int steps[strip] = {};
  for (int done = 0, anyInside = 1; done < limit && anyInside; done += 4) {
    anyInside = 0;
#pragma omp simd reduction(| : anyInside)
    for (int i = 0; i < strip; ++i) {
      const float cx = left + (firstColumn + i) * pixel;
      float x = xs[i], y = ys[i];
      int inside = 0;
#pragma GCC unroll 4
      for (int step = 0; step < 4; ++step) {
        inside = x * x + y * y <= 4;
        const float nextX = x * x - y * y + cx;
        const float nextY = 2 * x * y + cy;
        x = inside ? nextX : x;
        y = inside ? nextY : y;
        steps[i] += inside;
      }
      xs[i] = x;
      ys[i] = y;
      anyInside |= inside;
    }
  }
  std::memcpy(out, steps, sizeof steps);
}

void draw(int *image) {
#pragma omp parallel for schedule(dynamic)
  for (int row = 0; row < height; ++row)
    for (int column = 0; column < width; column += strip)
      drawStrip(&image[row * width + column], column, row);
}

#endif

int main() {
  int *out = upload(std::vector<int>(width * height));
  const double seconds = bestSeconds([&] { draw(out); });

  // On the set's edge, the way that a compiler rounds changes the escape time.
  const std::vector<int> image = download(out, width * height);
  int samples = 0;
  int different = 0;
  for (int i = 0; i < width * height; i += 31, ++samples)
    different += image[i] != escapeTime(i % width, i / width, limit);
  return report(seconds, different < samples / 200);
}
