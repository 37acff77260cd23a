// Barriers order a block's threads wherever they stand, and values live across them.
#include "engine.h"

constexpr unsigned blocks = 3;
constexpr unsigned threads = 100;

__global__ void scanInLoop(unsigned *out) {
  __shared__ unsigned sums[threads];
  const unsigned t = threadIdx.x;
  sums[t] = scramble(threadInGrid());
  for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
    __syncthreads();
    const unsigned left = t >= distance ? sums[t - distance] : 0;
    __syncthreads();
    sums[t] += left;
  }
  out[threadInGrid()] = sums[t];
}

__device__ __noinline__ unsigned fromNextThread(unsigned value) {
  __shared__ unsigned slots[threads];
  slots[threadIdx.x] = value;
  __syncthreads();
  value = slots[(threadIdx.x + 1) % threads];
  __syncthreads();
  return value;
}

// Each block makes another number of trips, and takes its own side of the branch.
__global__ void rotateInUniformControlFlow(unsigned *out) {
  unsigned value = threadIdx.x;
  for (unsigned outer = 0; outer <= blockIdx.x; ++outer) {
    if (outer % 2 == 1) {
      value = fromNextThread(value);
      continue;
    }
    for (unsigned inner = 0;; ++inner) {
      value = fromNextThread(value);
      if (inner == 2)
        break;
    }
  }
  out[threadInGrid()] = value;
}

// The loop's condition comes from shared memory, so no analysis of indices shows it uniform.
__global__ void relaxUntilStable(unsigned *out) {
  __shared__ unsigned label[threads];
  __shared__ bool changed;
  const unsigned t = threadIdx.x;
  label[t] = t;
  do {
    __syncthreads();
    const unsigned left = t % 17 == 0 ? t : label[t - 1];
    if (t == 0)
      changed = false;
    __syncthreads();
    if (left < label[t]) {
      label[t] = left;
      changed = true;
    }
    __syncthreads();
  } while (changed);
  out[threadInGrid()] = label[t];
}

__global__ void countSurvivors(unsigned *out) {
  if (threadIdx.x >= 32 && threadIdx.x < 64) // A whole warp leaves at once.
    return;
  for (unsigned round = 0; round < threadIdx.x % 5; ++round)
    out[threadInGrid()] += __syncthreads_count(1);
}

unsigned survivorsSeenBy(unsigned i) {
  const auto rounds = [](unsigned t) { return t >= 32 && t < 64 ? 0 : t % 5; };
  unsigned sum = 0;
  for (unsigned round = 0; round < rounds(i % threads); ++round)
    for (unsigned t = 0; t < threads; ++t)
      sum += round < rounds(t);
  return sum;
}

__global__ void voteAcrossBlock(unsigned *out) {
  const unsigned t = threadIdx.x;
  const unsigned count = __syncthreads_count(t % 3 == blockIdx.x);
  const bool all = __syncthreads_and(t != 99 || blockIdx.x == 1);
  const bool any = __syncthreads_or(t == 40 && blockIdx.x == 2);
  unsigned trips = 0;
  while (__syncthreads_or(trips * 10 < t))
    ++trips;
  out[threadInGrid()] = trips * 10000 + count * 100 + all * 10 + any;
}

__global__ void keepPrivateStateAcrossBarriers(unsigned *out) {
  unsigned history[7];
  const double wide = threadIdx.x + 0.5;
  const bool odd = threadIdx.x % 2;
  unsigned *const chosen = &history[threadIdx.x % 7];
  unsigned value = threadIdx.x;
  for (unsigned &entry : history)
    entry = value = fromNextThread(value);
  out[threadInGrid()] = *chosen + 1000 * history[blockIdx.x] + (odd ? unsigned(wide * 2e5) : 0);
}

// `restrict` is a promise about pointers, not about threads: the load must not move up.
__global__ void exchangeThroughRestrictPointer(unsigned *__restrict__ data,
                                               unsigned *__restrict__ out) {
  unsigned *mine = data + blockIdx.x * threads;
  mine[threadIdx.x] = 1;
  __syncthreads();
  const unsigned before = mine[threads - 1 - threadIdx.x];
  __syncthreads();
  mine[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadInGrid()] = before + 2 * mine[threads - 1 - threadIdx.x];
}

// The value is the same in every thread, but cannot be loaded again after the barrier.
__global__ void keepOverwrittenUniformLoad(unsigned *out) {
  __shared__ unsigned cell;
  if (threadIdx.x == 77)
    cell = blockIdx.x + 5;
  __syncthreads();
  const unsigned old = cell;
  __syncthreads();
  if (threadIdx.x == 0)
    cell = 1000;
  __syncthreads();
  out[threadInGrid()] = old + cell;
}

unsigned votesSeenBy(unsigned i) {
  const unsigned block = i / threads;
  return 100000 + (block == 0 ? 3400 : 3300) + (block == 1) * 10 + (block == 2);
}

unsigned privateStateOf(unsigned i) {
  const unsigned t = i % threads;
  const auto history = [t](unsigned entry) { return (t + entry + 1) % threads; };
  return history(t % 7) + 1000 * history(i / threads) + t % 2 * (2 * t + 1) * 100000;
}

constexpr unsigned rotations[blocks] = {3, 4, 7};

int main() {
  expectOutput(scanInLoop, blocks, threads,
               [](unsigned i) { return sumOfScrambles(i - i % threads, i + 1); });
  expectOutput(rotateInUniformControlFlow, blocks, threads,
               [](unsigned i) { return (i + rotations[i / threads]) % threads; });
  expectOutput(relaxUntilStable, blocks, threads, [](unsigned i) { return i % threads / 17 * 17; });
  expectOutput(countSurvivors, blocks, threads, survivorsSeenBy);
  expectOutput(voteAcrossBlock, blocks, threads, votesSeenBy);
  expectOutput(keepPrivateStateAcrossBarriers, blocks, threads, privateStateOf);
  expectOutput(keepOverwrittenUniformLoad, blocks, threads,
               [](unsigned i) { return i / threads + 1005; });

  const Array<unsigned> data(blocks * threads);
  const Array<unsigned> out(blocks * threads);
  exchangeThroughRestrictPointer<<<blocks, threads>>>(data, out);
  expectEach(out, [](unsigned i) { return 1 + 2 * (threads - 1 - i % threads); });
  return verdict();
}
