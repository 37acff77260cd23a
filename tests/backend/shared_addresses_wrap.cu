// A shared address has 32 bits on a GPU, so an unsigned index can reach backwards.
#include "../programs/engine/engine.h"

__global__ void leftNeighbour(unsigned *out) {
  __shared__ unsigned cells[65];
  unsigned *inner = cells + 1;
  inner[threadIdx.x] = threadIdx.x + 1;
  if (threadIdx.x == 0)
    cells[0] = 0;
  __syncthreads();
  out[threadIdx.x] = inner[threadIdx.x - 1];
}

int main() {
  expectOutput(leftNeighbour, 1, 64, [](unsigned i) { return i; });
  return verdict();
}
