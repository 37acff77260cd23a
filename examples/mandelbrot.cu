// Paints the Mandelbrot set's Seahorse Valley, one thread for each pixel, and saves it as a PNG.
//
//   crosslane run examples/mandelbrot.cu [-- FILE WIDTH]

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

// Move these to explore.
constexpr float centreX = -0.7463f, centreY = 0.1102f, viewWidth = 0.012f;
constexpr int iterationLimit = 1000;

__device__ unsigned char wave(float phase) { return 127.5f + 127.5f * cosf(phase); }

// Neighbouring threads leave the loop at different times, which is what GPUs call divergence.
__global__ void paint(uchar3 *pixels, int width, int height) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= width || row >= height)
    return;
  const float cx = centreX + (column - width / 2) * viewWidth / width;
  const float cy = centreY - (row - height / 2) * viewWidth / width;

  float x = 0, y = 0;
  int iterations = 0;
  for (; iterations < iterationLimit && x * x + y * y < 256; ++iterations) {
    const float nextX = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = nextX;
  }

  uchar3 colour = {0, 0, 0};
  if (iterations < iterationLimit) {
    // How far the point overshot gives a fraction of an iteration, which smooths the bands away.
    const float phase = 3 * logf(iterations + 4 - log2f(log2f(x * x + y * y))) + 4;
    colour = {wave(phase), wave(phase + 0.6f), wave(phase + 1.2f)};
  }
  pixels[row * width + column] = colour;
}

// The rest is the least that a PNG file can be: chunks with checksums, and no compression.

std::string bigEndian(uint32_t value) {
  return {char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
}

std::string chunk(const std::string &kind, const std::string &data) {
  uint32_t crc = ~0u;
  for (const unsigned char byte : kind + data) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit)
      crc = (crc >> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return bigEndian(data.size()) + kind + data + bigEndian(~crc);
}

std::string encodePng(const std::vector<uchar3> &pixels, int width, int height) {
  std::string stream = "\x78\x01";
  uint32_t sum = 1, sumOfSums = 0;
  for (int row = 0; row < height; ++row) {
    const std::string line =
        '\0' + std::string(reinterpret_cast<const char *>(&pixels[row * width]), 3 * width);
    const size_t size = line.size();
    stream += {char(row == height - 1), char(size), char(size >> 8), char(~size), char(~size >> 8)};
    stream += line;
    for (const unsigned char byte : line) {
      sum = (sum + byte) % 65521;
      sumOfSums = (sumOfSums + sum) % 65521;
    }
  }
  const std::string eightBitRgb = {8, 2, 0, 0, 0};
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", bigEndian(width) + bigEndian(height) + eightBitRgb) +
         chunk("IDAT", stream + bigEndian(sumOfSums << 16 | sum)) + chunk("IEND", "");
}

void check(cudaError_t error) {
  if (error != cudaSuccess) {
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
    exit(1);
  }
}

int main(int argc, char **argv) {
  const char *name = argc > 1 ? argv[1] : "mandelbrot.png";
  const int width = argc > 2 ? atoi(argv[2]) : 1600;
  if (width < 2 || width > 16384) {
    fprintf(stderr, "usage: mandelbrot [FILE [WIDTH]], with a width from 2 to 16384\n");
    return 2;
  }
  const int height = width * 5 / 8;
  std::vector<uchar3> pixels(width * height);
  uchar3 *devicePixels;
  check(cudaMalloc(&devicePixels, pixels.size() * sizeof(uchar3)));

  const auto start = std::chrono::steady_clock::now();
  const dim3 block(32, 8);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  paint<<<grid, block>>>(devicePixels, width, height);
  check(cudaGetLastError());
  check(cudaMemcpy(pixels.data(), devicePixels, pixels.size() * sizeof(uchar3),
                   cudaMemcpyDeviceToHost));
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  check(cudaFree(devicePixels));

  std::ofstream file(name, std::ios::binary);
  if (!(file << encodePng(pixels, width, height) << std::flush)) {
    perror(name);
    return 1;
  }
  printf("Painted %d x %d pixels in %.0f ms, and wrote %s\n", width, height, time.count(), name);
}
