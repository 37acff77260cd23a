// The lanes of one mask may meet at different calls of a collective, as they can since Volta.
#include "engine.h"

__global__ void shuffleFromBothSides(unsigned *out) {
  unsigned value = threadIdx.x;
  for (unsigned trip = 0; trip < gridDim.x + 1; ++trip) {
    if (threadIdx.x % 2 == 1)
      value = __shfl_xor_sync(allLanes, 100 + value, 1);
    else
      value = 2 * __shfl_xor_sync(allLanes, 200 + value, 1);
  }
  out[threadInGrid()] = __shfl_xor_sync(allLanes, value, 2);
}

unsigned afterTrips(unsigned i, unsigned trips) {
  if (trips == 0)
    return i;
  const unsigned partner = afterTrips(i ^ 1, trips - 1);
  return i % 2 == 1 ? 200 + partner : 2 * (100 + partner);
}

__global__ void syncAndVoteFromBothSides(unsigned *out) {
  __shared__ unsigned cells[64];
  const unsigned t = threadIdx.x;
  if (t % 32 < 10) {
    cells[t] = 3 * t;
    __syncwarp();
    out[t] = cells[t ^ 31] + __popc(__ballot_sync(allLanes, t % 2));
  } else {
    cells[t] = 5 * t;
    __syncwarp();
    out[t] = cells[t ^ 31] * __popc(__ballot_sync(allLanes, true));
  }
}

int main() {
  expectOutput(shuffleFromBothSides, 2, 64, [](unsigned i) { return afterTrips(i % 64 ^ 2, 3); });
  expectOutput(syncAndVoteFromBothSides, 1, 64, [](unsigned t) {
    const unsigned cell = (t ^ 31) * ((t ^ 31) % 32 < 10 ? 3 : 5);
    return t % 32 < 10 ? cell + 27 : cell * 27;
  });
  return verdict();
}
