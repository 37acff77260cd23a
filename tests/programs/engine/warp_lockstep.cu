// A warp moves in lockstep: its lanes exchange data through memory with no barrier.
// not on a GPU: it promises no lockstep
#include "engine.h"

constexpr unsigned blocks = 2;
constexpr unsigned threads = 96;

template <typename Cell> __global__ void unrolledReduction(unsigned *out) {
  __shared__ unsigned storage[threads];
  Cell *sums = storage;
  const unsigned t = threadIdx.x;
  sums[t] = scramble(threadInGrid());
  if (t % 32 < 16) {
    sums[t] += sums[t + 16];
    sums[t] += sums[t + 8];
    sums[t] += sums[t + 4];
    sums[t] += sums[t + 2];
    sums[t] += sums[t + 1];
  }
  out[threadInGrid()] = sums[t - t % 32];
}

// Each step is a branch of its own, after which the warp must come together again.
template <typename Cell> __global__ void scanWithBranches(unsigned *out) {
  __shared__ unsigned storage[threads];
  Cell *sums = storage;
  const unsigned t = threadIdx.x;
  sums[t] = scramble(threadInGrid());
  for (unsigned distance = 1; distance < 32; distance *= 2)
    if (t % 32 >= distance)
      sums[t] += sums[t - distance];
  out[threadInGrid()] = sums[t];
}

// A block of one warp fills a tile and reads all of it, again and again, as N-body codes do.
__global__ void refillTileWithoutBarrier(unsigned *out) {
  __shared__ uint2 tile[32];
  unsigned sum = 0;
  for (unsigned start = 0; start < 128; start += 32) {
    tile[threadIdx.x] = make_uint2(scramble(start + threadIdx.x), 1);
    for (unsigned k = 0; k < 32; ++k)
      sum += tile[k].x + tile[k].y * threadIdx.x;
  }
  out[threadInGrid()] = sum;
}

// Lanes leave the inner loop at different times, as in a sparse matrix's rows.
template <typename Cell> __global__ void exchangeAfterDivergentLoop(unsigned *out) {
  __shared__ unsigned storage[threads];
  Cell *slots = storage;
  const unsigned t = threadIdx.x;
  unsigned total = 0;
  for (unsigned row = 0; row < 3; ++row) {
    unsigned sum = 0;
    for (unsigned k = 0; k < t % 11 + row; ++k)
      sum += scramble(k);
    slots[t] = sum;
    total += slots[t ^ 31];
  }
  out[threadInGrid()] = total;
}

__global__ void broadcastFromEachLaneInTurn(unsigned *out) {
  __shared__ unsigned mailbox[threads / 32];
  unsigned sum = 0;
  for (unsigned lane = 0; lane < 32; ++lane) {
    if (threadIdx.x % 32 == lane)
      mailbox[threadIdx.x / 32] = scramble(threadInGrid());
    sum += mailbox[threadIdx.x / 32];
  }
  out[threadInGrid()] = sum;
}

__global__ void shiftThroughVolatileGlobalMemory(unsigned *out) {
  volatile unsigned *warp = out + threadInGrid() / 32 * 32;
  const unsigned lane = threadIdx.x % 32;
  warp[lane] = lane;
  for (unsigned trip = 0; trip < 5; ++trip)
    warp[lane] = warp[(lane + 1) % 32];
}

unsigned warpSum(unsigned i) { return sumOfScrambles(i - i % 32, i - i % 32 + 32); }

unsigned warpPrefix(unsigned i) { return sumOfScrambles(i - i % 32, i + 1); }

unsigned partnersRows(unsigned i) {
  const unsigned length = (i % threads ^ 31) % 11;
  return sumOfScrambles(0, length) + sumOfScrambles(0, length + 1) + sumOfScrambles(0, length + 2);
}

int main() {
  expectOutput(unrolledReduction<volatile unsigned>, blocks, threads, warpSum);
  expectOutput(unrolledReduction<unsigned>, blocks, threads, warpSum);
  expectOutput(unrolledReduction<unsigned>, blocks, 32, warpSum);
  expectOutput(scanWithBranches<volatile unsigned>, blocks, threads, warpPrefix);
  expectOutput(scanWithBranches<unsigned>, blocks, threads, warpPrefix);
  expectOutput(exchangeAfterDivergentLoop<volatile unsigned>, blocks, threads, partnersRows);
  expectOutput(exchangeAfterDivergentLoop<unsigned>, blocks, threads, partnersRows);
  expectOutput(broadcastFromEachLaneInTurn, blocks, threads, warpSum);
  expectOutput(refillTileWithoutBarrier, blocks, 32,
               [](unsigned i) { return sumOfScrambles(0, 128) + 128 * (i % 32); });
  expectOutput(shiftThroughVolatileGlobalMemory, blocks, threads,
               [](unsigned i) { return (i + 5) % 32; });
  return verdict();
}
