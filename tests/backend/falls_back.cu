// Kernels that lockstep cannot run still give the GPU's results on the default device.
#include "../programs/engine/engine.h"

__device__ unsigned fold(unsigned value, unsigned distance) {
  if (distance == 0)
    return value;
  return fold(value + __shfl_xor_sync(allLanes, value, distance), distance / 2);
}

__global__ void recursiveReduction(unsigned *out) { out[threadIdx.x] = fold(threadIdx.x, 16); }

int main() {
  expectOutput(recursiveReduction, 1, 64, [](unsigned i) { return i < 32 ? 496 : 1520; });
  return verdict();
}
