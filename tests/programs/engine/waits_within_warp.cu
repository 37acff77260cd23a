// Lanes of one warp wait for each other, which pure lockstep would turn into a deadlock.
#include "engine.h"

__device__ void acquire(unsigned *lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
}

__device__ void release(unsigned *lock) {
  __threadfence();
  atomicExch(lock, 0);
}

__global__ void everyThreadTakesOneLock(unsigned *lock, volatile unsigned *sum) {
  acquire(lock);
  *sum = *sum + scramble(threadInGrid());
  release(lock);
}

// The warp must come together again after the locks, for the shuffle and the barrier.
__global__ void sharedLocksThenCollectives(unsigned *out) {
  __shared__ unsigned locks[3];
  __shared__ volatile unsigned counts[3];
  const unsigned t = threadIdx.x;
  if (t < 3)
    counts[t] = locks[t] = 0;
  __syncthreads();
  for (unsigned trip = 0; trip < 2; ++trip) {
    acquire(&locks[t % 3]);
    counts[t % 3] = counts[t % 3] + 1;
    release(&locks[t % 3]);
  }
  const unsigned partner = __shfl_xor_sync(allLanes, t, 1);
  __syncthreads();
  out[threadInGrid()] = partner * 1000 + counts[t % 3];
}

__global__ void lanesTakeTurnsBackwards(unsigned *out) {
  __shared__ volatile unsigned served;
  if (threadIdx.x == 0)
    served = 0;
  __syncthreads();
  while (served != blockDim.x - 1 - threadIdx.x) {
  }
  out[threadInGrid()] = served;
  served = served + 1;
}

// With this many collectives, the compiler makes every thread stop before them.
__global__ void lockAmongManyShuffles(unsigned *out) {
  __shared__ unsigned lock;
  if (threadIdx.x == 0)
    lock = 0;
  __syncthreads();
  unsigned sum = threadIdx.x % 32;
  for (unsigned trip = 0; trip < gridDim.x; ++trip) {
    acquire(&lock);
    release(&lock);
#pragma unroll
    for (unsigned step = 0; step < 10; ++step)
      sum += __shfl_xor_sync(allLanes, sum, 1 << step % 5);
  }
  out[threadInGrid()] = sum;
}

// The lanes are together at the first shuffle, but must meet again for the second.
__global__ void lockBetweenShuffles(unsigned *out) {
  __shared__ unsigned lock;
  if (threadIdx.x == 0)
    lock = 0;
  __syncthreads();
  unsigned value = __shfl_xor_sync(allLanes, threadIdx.x, 1);
  if (threadIdx.x % 3 != 0) {
    acquire(&lock);
    release(&lock);
  }
  value = __shfl_xor_sync(allLanes, value, 2);
  out[threadInGrid()] = __shfl_xor_sync(allLanes, value, 4);
}

int main() {
  expectOutput(lockBetweenShuffles, 2, 64, [](unsigned i) { return i % 64 ^ 7; });
  expectOutput(lockAmongManyShuffles, 2, 64, [](unsigned) { return 496u << 15; });

  const Array<unsigned> cells(2);
  everyThreadTakesOneLock<<<3, 70>>>(cells, cells + 1);
  finish();
  EXPECT_EQ(cells[1], sumOfScrambles(0, 210));

  expectOutput(sharedLocksThenCollectives, 2, 96,
               [](unsigned i) { return (i % 96 ^ 1) * 1000 + 64; });
  expectOutput(lanesTakeTurnsBackwards, 2, 40, [](unsigned i) { return 39 - i % 40; });
  return verdict();
}
