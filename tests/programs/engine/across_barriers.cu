// Values and reconvergence survive the cuts that barriers, and grid-stride loops, make in a kernel.
#include "engine.h"

// The other warps never set the value, and must not overwrite it.
__global__ void onlyFirstWarpSetsValue(unsigned *out, const unsigned *seed) {
  unsigned value;
  if (threadIdx.x < 32) {
    value = *seed * 3;
    out[threadIdx.x] = 1;
  }
  __syncthreads();
  if (threadIdx.x < 32)
    out[threadIdx.x] += value;
}

// Every thread does the same work, and only the first to come sees that it is needed.
__global__ void harmlessRace(unsigned *claimed, unsigned *rounds) {
  bool needed = true;
  for (unsigned round = 0; round < 5; ++round) {
    if (needed) {
      needed = claimed[round] == 0;
      claimed[round] = 1;
      *rounds = round + 1;
    }
    __syncthreads();
  }
}

// After the barrier a thread is halfway through both loops.
__global__ void barrierOnFirstTripOnly(unsigned *out) {
  unsigned sum = 0;
  for (unsigned outer = 0; outer < gridDim.x + 2; ++outer) {
    for (unsigned inner = 0; inner <= threadIdx.x % 3; ++inner) {
      if (outer + inner == 0)
        __syncthreads();
      sum += inner;
    }
    sum += __shfl_xor_sync(allLanes, threadIdx.x + outer, 1);
  }
  out[threadInGrid()] = sum;
}

struct Findings {
  unsigned sum, trips, last;
};

__host__ __device__ Findings scan(const unsigned *in, int first, int stride, int n) {
  Findings found{0, 0, 0};
  int i = first;
  for (; i < n; i += stride, ++found.trips) {
    if (in[i] % 23 == 0)
      break;
    found.sum = found.sum * 3 + in[i];
  }
  found.last = i;
  return found;
}

__global__ void twoGridStrideLoops(unsigned *out, const unsigned *in, int n) {
  const int stride = gridDim.x * blockDim.x;
  const Findings forward = scan(in, threadInGrid(), stride, n);
  const Findings again = scan(in, threadInGrid() + forward.trips, stride, n);
  out[threadInGrid()] = forward.sum + 5 * forward.last + 7 * again.sum + 11 * again.trips;
}

void checkGridStride(int block, int n) {
  const Array<unsigned> in(5000, scramble);
  const Array<unsigned> out(3 * block);
  twoGridStrideLoops<<<3, block>>>(out, in, n);
  expectEach(out, [&](unsigned i) {
    const Findings forward = scan(in, i, 3 * block, n);
    const Findings again = scan(in, i + forward.trips, 3 * block, n);
    return forward.sum + 5 * forward.last + 7 * again.sum + 11 * again.trips;
  });
}

int main() {
  const Array<unsigned> seed(1, [](unsigned) { return 14; });
  const Array<unsigned> out(128);
  onlyFirstWarpSetsValue<<<1, 128>>>(out, seed);
  expectEach(out, [](unsigned i) { return i < 32 ? 43 : 0; });

  const Array<unsigned> claims(6);
  harmlessRace<<<1, 256>>>(claims, claims + 5);
  expectEach(claims, [](unsigned i) { return i < 5 ? 1 : 5; });

  expectOutput(barrierOnFirstTripOnly, 1, 64, [](unsigned i) {
    const unsigned trips = i % 3;
    return 3 * (trips * (trips + 1) / 2) + 3 * (i ^ 1) + 3;
  });

  for (const int n : {0, 100, 5000})
    for (const int block : {128, 75})
      checkGridStride(block, n);
  return verdict();
}
