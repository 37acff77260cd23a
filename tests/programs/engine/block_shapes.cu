// One kernel gives right results for any shape of block, however many shapes it has seen.
#include "engine.h"

// Threads exchange their coordinates across the block, then within their warp.
__global__ void mirrorCoordinates(unsigned *out) {
  extern __shared__ unsigned slots[];
  slots[threadInBlock()] = threadIdx.x | threadIdx.y << 10 | threadIdx.z << 20;
  __syncthreads();
  const unsigned mirrored = slots[blockThreads() - 1 - threadInBlock()];
  out[threadInGrid()] = mirrored + __shfl_sync(allLanes, threadInGrid(), 0);
}

void checkCoordinates(dim3 block) {
  const dim3 grid(2, 3, 2);
  const unsigned threads = volume(block);
  const Array<unsigned> out(volume(grid) * threads);
  mirrorCoordinates<<<grid, block, threads * sizeof(unsigned)>>>(out);
  expectEach(out, [&](unsigned i) {
    const unsigned t = threads - 1 - i % threads;
    const unsigned mirrored =
        t % block.x | t / block.x % block.y << 10 | t / block.x / block.y << 20;
    return mirrored + i - i % threads % 32;
  });
}

constexpr int width = 37;
constexpr int height = 21;

__global__ void addNeighboursInImage(const unsigned *in, unsigned *out, int pitch) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height)
    return;
  const unsigned left = x > 0 ? in[y * pitch + x - 1] : 0;
  const unsigned above = y > 0 ? in[(y - 1) * pitch + x] : 0;
  out[y * pitch + x] = left + 3 * above;
}

void checkImage(dim3 block, unsigned pitch) {
  const Array<unsigned> in(pitch * height, scramble);
  const Array<unsigned> out(pitch * height);
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  addNeighboursInImage<<<grid, block>>>(in, out, pitch);
  expectEach(out, [&](unsigned i) {
    const unsigned x = i % pitch;
    return x >= width ? 0 : (x > 0 ? in[i - 1] : 0) + (i >= pitch ? 3 * in[i - pitch] : 0);
  });
}

template <unsigned side> __global__ void transposeTile(unsigned *out) {
  __shared__ unsigned tile[side][side + 1];
  tile[threadIdx.y][threadIdx.x] = threadInBlock();
  __syncthreads();
  out[threadInGrid()] = tile[threadIdx.x][threadIdx.y];
}

template <unsigned side> void checkTranspose() {
  expectOutput(transposeTile<side>, 1, dim3(side, side),
               [](unsigned i) { return i % side * side + i / side; });
}

int main() {
  const dim3 blocks[] = {1,       {8, 8},    33,         {5, 3, 7},  1024,    {16, 16},
                         {1, 70}, {1, 1, 9}, {31, 2, 2}, {2, 2, 64}, {48, 3}, 32};
  for (const dim3 block : blocks)
    checkCoordinates(block);

  const dim3 tiles[] = {{16, 16}, {8, 4}, {32, 2}, {5, 7}, {1, 32}, {64, 1}, {12, 12}};
  for (const dim3 tile : tiles)
    for (const unsigned pitch : {37, 64})
      checkImage(tile, pitch);

  checkTranspose<8>();
  checkTranspose<13>();
  checkTranspose<32>();
  return verdict();
}
