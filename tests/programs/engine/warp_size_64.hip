// options: --warp-size 64
// not on a GPU: its warps have 32 lanes
// A warp of 64 lanes shuffles, votes and moves in lockstep as one.
#include "engine.h"

using Mask = unsigned long long;

__global__ void butterflySum(unsigned *out) {
  unsigned sum = scramble(threadInGrid());
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    sum += __shfl_xor(sum, distance);
  out[threadInGrid()] = sum;
}

__global__ void voteInBranch(Mask *out) {
  if (threadIdx.x % 2 == 0)
    out[threadIdx.x] = __ballot(threadIdx.x % 4 == 0);
}

__global__ void reverseThroughSharedMemory(unsigned *out) {
  __shared__ unsigned slots[128];
  unsigned value = threadIdx.x;
  for (unsigned trip = 0; trip < 3; ++trip) {
    slots[threadIdx.x] = value + 1000;
    value = slots[threadIdx.x ^ 63];
  }
  out[threadInGrid()] = value;
}

__global__ void loopWhileAnyLaneWants(unsigned *out) {
  unsigned trips = 0;
  while (__any(trips < threadIdx.x))
    ++trips;
  out[threadIdx.x] = trips;
}

int main() {
  const auto warpSum = [](unsigned i) { return sumOfScrambles(i - i % 64, i - i % 64 + 64); };
  expectOutput(butterflySum, 2, 192, warpSum);
  expectOutput(butterflySum, 2, dim3(16, 8), warpSum);
  expectOutput(voteInBranch, 1, 104, [](unsigned t) -> Mask {
    return t % 2 == 1 ? 0 : t < 64 ? 0x1111111111111111 : 0x1111111111;
  });
  expectOutput(reverseThroughSharedMemory, 2, 128,
               [](unsigned i) { return (i % 128 ^ 63) + 3000; });
  expectOutput(loopWhileAnyLaneWants, 1, 150, [](unsigned t) { return t < 128 ? t | 63 : 149; });
  return verdict();
}
