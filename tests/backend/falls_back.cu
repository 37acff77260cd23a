// Kernels that lockstep cannot run still give the GPU's results on the default device.
#include "../programs/engine/engine.h"

__device__ unsigned fold(unsigned value, unsigned distance) {
  if (distance == 0)
    return value;
  return fold(value + __shfl_xor_sync(allLanes, value, distance), distance / 2);
}

__global__ void recursiveReduction(unsigned *out) { out[threadIdx.x] = fold(threadIdx.x, 16); }

__global__ void meetFromBothSides(unsigned *out) {
  if (threadIdx.x % 2 == 1)
    out[threadIdx.x] = __shfl_xor_sync(allLanes, 100 + threadIdx.x, 1);
  else
    out[threadIdx.x] = 2 * __shfl_xor_sync(allLanes, 200 + threadIdx.x, 1);
}

int main() {
  expectOutput(recursiveReduction, 1, 64, [](unsigned i) { return i < 32 ? 496 : 1520; });
  expectOutput(meetFromBothSides, 1, 64,
               [](unsigned i) { return i % 2 == 1 ? 200 + i - 1 : 2 * (100 + i + 1); });
  return verdict();
}
