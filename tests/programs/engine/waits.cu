// A thread that spins on memory lets the warp or block that it waits for run.
#include "engine.h"

// Warps take turns from the last to the first: against the order in which they start.
__global__ void warpsTakeTurns(unsigned *out) {
  __shared__ volatile unsigned turn;
  __shared__ volatile unsigned trail;
  const unsigned warp = threadIdx.x / 32;
  if (threadIdx.x == 0) {
    turn = blockDim.x / 32 - 1;
    trail = 0;
  }
  __syncthreads();
  while (turn != warp) {
  }
  out[threadInGrid()] = trail;
  __syncwarp();
  if (threadIdx.x % 32 == 0) {
    trail = trail * 10 + warp;
    __threadfence_block();
    turn = warp - 1;
  }
}

// One lane of each of two warps plays; the rest wait at the barrier with their private values.
__global__ void pingPongWithAtomics(unsigned *out) {
  __shared__ unsigned ball;
  const unsigned kept = scramble(threadIdx.x);
  if (threadIdx.x == 0)
    ball = 0;
  __syncthreads();
  if (threadIdx.x == 5 || threadIdx.x == 70)
    for (unsigned stroke = threadIdx.x == 5; stroke < 20; stroke += 2) {
      while (atomicAdd(&ball, 0) != stroke)
        __nanosleep(20);
      atomicAdd(&ball, 1);
    }
  __syncthreads();
  out[threadInGrid()] = kept + ball;
}

// Each lane waits for a flag of its own, so the lanes stop spinning at different times.
__global__ void consumeFromLaterWarp(unsigned *out) {
  __shared__ volatile unsigned slots[32];
  const unsigned lane = threadIdx.x % 32;
  if (threadIdx.x < 32)
    slots[lane] = 0;
  __syncthreads();
  if (threadIdx.x >= 64)
    slots[lane] = lane + 100;
  unsigned value;
  do
    value = slots[31 - lane];
  while (value == 0);
  out[threadInGrid()] = value;
}

__global__ void lockHeldByOneLanePerWarp(unsigned *lock, volatile unsigned *counter) {
  if (threadIdx.x % 32 != 0)
    return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *counter = *counter + 1;
  __threadfence();
  atomicExch(lock, 0);
}

// Each block waits for the total of the blocks before it, as a single-pass scan does.
__global__ void chainedScan(volatile unsigned *totals, unsigned *out) {
  __shared__ unsigned before;
  if (threadIdx.x == 0) {
    unsigned sum = 0;
    if (blockIdx.x > 0)
      while ((sum = totals[blockIdx.x - 1]) == 0) {
      }
    totals[blockIdx.x] = sum + blockIdx.x + 1;
    before = sum;
  }
  __syncthreads();
  out[threadInGrid()] = before;
}

__global__ void lastBlockSums(unsigned *arrivals, volatile unsigned *parts, unsigned *sum) {
  __shared__ bool isLast;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = scramble(blockIdx.x);
    __threadfence();
    isLast = atomicInc(arrivals, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (isLast)
    atomicAdd(sum, parts[threadIdx.x]);
}

void checkWaitsBetweenBlocks() {
  constexpr unsigned blocks = 40;
  const Array<unsigned> totals(blocks);
  const Array<unsigned> out(blocks * 48);
  chainedScan<<<blocks, 48>>>(totals, out);
  expectEach(out, [](unsigned i) { return i / 48 * (i / 48 + 1) / 2; });

  const Array<unsigned> cells(4);
  lastBlockSums<<<blocks, blocks>>>(cells, totals, cells + 1);
  lockHeldByOneLanePerWarp<<<blocks, 96>>>(cells + 2, cells + 3);
  finish();
  EXPECT_EQ(cells[1], sumOfScrambles(0, blocks));
  EXPECT_EQ(cells[3], blocks * 3);
}

int main() {
  expectOutput(warpsTakeTurns, 3, 128, [](unsigned i) {
    constexpr unsigned trails[] = {321, 32, 3, 0};
    return trails[i % 128 / 32];
  });
  expectOutput(pingPongWithAtomics, 3, 96, [](unsigned i) { return scramble(i % 96) + 20; });
  expectOutput(consumeFromLaterWarp, 3, 96, [](unsigned i) { return 131 - i % 32; });
  checkWaitsBetweenBlocks();
  return verdict();
}
