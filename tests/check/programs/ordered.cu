// Threads that talk to each other in the proper ways.
#include "buffers.h"

__device__ unsigned retired;

__global__ void lastBlockSums(int *partial, int *total) {
  __shared__ bool isLast;
  partial[blockIdx.x * blockDim.x + threadIdx.x] = 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0)
    isLast = atomicInc(&retired, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (!isLast)
    return;
  int sum = 0;
  for (unsigned block = 0; block < gridDim.x; ++block)
    sum += partial[block * blockDim.x + blockDim.x - 1 - threadIdx.x];
  atomicAdd(total, sum);
  if (threadIdx.x == 0)
    retired = 0;
}

__global__ void lastTicketResets(int *tickets) {
  if (atomicAdd(tickets, 1) == gridDim.x - 1)
    *tickets = 0;
}

__global__ void lock(int *mutex, int *total) {
  for (bool isDone = false; !isDone;) {
    if (atomicCAS(mutex, 0, 1) == 0) {
      __threadfence();
      *total += 1;
      __threadfence();
      atomicExch(mutex, 0);
      isDone = true;
    }
  }
}

// Each block waits for the one after it, and reads what the very last one wrote.
__global__ void chain(volatile int *ready, int *values) {
  const int block = blockIdx.x, last = gridDim.x - 1;
  if (block != last)
    while (ready[block + 1] == 0) {
    }
  values[block] = block == last ? 1 : values[block + 1] + values[last];
  __threadfence();
  ready[block] = 1;
}

__global__ void gridBarrier(unsigned *arrived, int *data, int *out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  data[i] = i;
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x) {
    }
  }
  __syncthreads();
  out[i] = data[gridDim.x * blockDim.x - 1 - i];
}

__global__ void warpsPassAMessage(int *out) {
  __shared__ int message;
  __shared__ volatile int isSent;
  if (threadIdx.x == 0)
    isSent = 0;
  __syncthreads();
  if (threadIdx.x == 40) {
    message = 5;
    __threadfence_block();
    isSent = 1;
  }
  if (threadIdx.x == 0) {
    while (isSent == 0) {
    }
    *out = message;
  }
}

__global__ void swapLoopAndPeek(float *sum, int *largest) {
  int *word = reinterpret_cast<int *>(sum);
  int seen = *word, expected;
  do {
    expected = seen;
    seen = atomicCAS(word, expected, __float_as_int(__int_as_float(expected) + 1));
  } while (seen != expected);
  if (int(threadIdx.x) > *largest)
    atomicMax(largest, threadIdx.x);
}

__global__ void syncedWarp(int *out) {
  __shared__ int sums[32];
  sums[threadIdx.x] = 1;
  __syncwarp();
  for (int step = 16; step > 0; step /= 2) {
    if (threadIdx.x < step)
      sums[threadIdx.x] += sums[threadIdx.x + step];
    __syncwarp();
  }
  out[threadIdx.x] = sums[0];
}

__global__ void bytesOfOneWord(char *bytes, int *counters) {
  bytes[threadIdx.x * gridDim.x + blockIdx.x] = blockIdx.x;
  atomicAdd_block(&counters[blockIdx.x], 1);
}

int main() {
  Zeros<int> total(1), locked(1), values(20), mirrored(8 * 64), message(1), sums(32);
  Zeros<float> sum(1);
  for (int launch = 0; launch < 2; ++launch)
    lastBlockSums<<<50, 64>>>(Unset<int>(50 * 64), total);
  lastTicketResets<<<5, 1>>>(Zeros<int>(1));
  lock<<<3, 64>>>(Zeros<int>(1), locked);
  chain<<<20, 1>>>(Zeros<int>(20), values);
  gridBarrier<<<8, 64>>>(Zeros<unsigned>(1), Unset<int>(8 * 64), mirrored);
  warpsPassAMessage<<<1, 64>>>(message);
  swapLoopAndPeek<<<3, 64>>>(sum, Zeros<int>(1));
  syncedWarp<<<1, 32>>>(sums);
  bytesOfOneWord<<<4, 64>>>(Zeros<char>(256), Zeros<int>(4));
  return verdict(total.at(0) == 2 * 50 * 64 && locked.at(0) == 192 && values.at(0) == 20 &&
                 mirrored.at(0) == 511 && message.at(0) == 5 && sum.at(0) == 192 &&
                 sums.at(7) == 32);
}
