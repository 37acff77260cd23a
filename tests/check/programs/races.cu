#include "buffers.h"

__global__ void betweenWarps(int *out) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = tile[63 - threadIdx.x]; // error: race
}

// The order in which the threads happen to run gives the right answer here.
__global__ void firstWarpWritesFirst(int *out) {
  __shared__ int value;
  if (threadIdx.x == 0)
    value = 1;
  if (threadIdx.x >= 32)
    out[threadIdx.x] = value; // error: race
}

__global__ void betweenBlocks(int *data) {
  if (blockIdx.x == 0)
    data[0] = 1;
  __syncthreads();
  if (blockIdx.x == 2)
    data[1] = data[0]; // error: race
}

__global__ void lostUpdateInOneWarp(int *counter) {
  *counter += 1; // error: race
}

__global__ void oneStoreOfManyValues(int *last) {
  *last = threadIdx.x; // error: race
}

__global__ void twoSidesOfABranch(int *data) {
  if (threadIdx.x == 0)
    data[0] = 1;
  else if (threadIdx.x == 1)
    data[1] = data[0]; // error: race
}

__global__ void neighbouringBytes(char *bytes) {
  bytes[threadIdx.x] = 1;
  if (threadIdx.x == 63)
    bytes[1] = 2; // error: race
}

__global__ void plainAmongAtomics(int *counter) {
  if (blockIdx.x == 0)
    *counter = 0;
  atomicAdd(counter, 1); // error: race
}

__global__ void scopeIsTooNarrow(int *counter) {
  atomicAdd_block(counter, 1); // error: race
}

__global__ void flagWithoutFence(int *data, int *flag) {
  if (blockIdx.x == 0) {
    data[0] = 1;
    atomicExch(flag, 1);
  } else {
    while (atomicAdd(flag, 0) == 0) {
    }
    data[1] = data[0]; // error: race
  }
}

__global__ void fenceIsTooNarrow(int *data, int *flag) {
  if (blockIdx.x == 1) {
    data[0] = 1;
    __threadfence_block();
    atomicExch(flag, 1);
  } else {
    while (atomicAdd(flag, 0) == 0) {
    }
    data[1] = data[0]; // error: race
  }
}

__global__ void writeAfterTheFence(int *data, int *flag) {
  if (blockIdx.x == 0) {
    __threadfence();
    data[0] = 1;
    atomicExch(flag, 1);
  } else if (atomicAdd(flag, 0) != 0) {
    data[1] = data[0]; // error: race
  }
}

__global__ void sameValue(int *found) {
  *found = 1; // warning: race
}

__global__ void markOnce(int *seen, int level) {
  if (seen[threadIdx.x % 4] == 0)
    seen[threadIdx.x % 4] = level; // warning: race
}

__global__ void lockstep(int *out) {
  __shared__ volatile int sums[64];
  sums[threadIdx.x] = sums[threadIdx.x + 32] = 1;
  __syncwarp();
  for (int step = 16; step > 0; step /= 2)
    sums[threadIdx.x] += sums[threadIdx.x + step]; // warning: race
  out[threadIdx.x] = sums[threadIdx.x];
}

__global__ void syncNamesTheWrongHalf(int *out) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 1;
  __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
  out[threadIdx.x] = tile[threadIdx.x ^ 1];
  out[threadIdx.x] += tile[threadIdx.x ^ 16]; // warning: race
}

int main() {
  betweenWarps<<<1, 64>>>(Zeros<int>(64));
  firstWarpWritesFirst<<<1, 64>>>(Zeros<int>(64));
  betweenBlocks<<<3, 1>>>(Zeros<int>(2));
  lostUpdateInOneWarp<<<1, 8>>>(Zeros<int>(1));
  oneStoreOfManyValues<<<1, 2>>>(Zeros<int>(1));
  twoSidesOfABranch<<<1, 2>>>(Zeros<int>(2));
  neighbouringBytes<<<1, 64>>>(Zeros<char>(64));
  plainAmongAtomics<<<2, 1>>>(Zeros<int>(1));
  scopeIsTooNarrow<<<2, 64>>>(Zeros<int>(1));
  flagWithoutFence<<<2, 1>>>(Zeros<int>(2), Zeros<int>(1));
  fenceIsTooNarrow<<<2, 1>>>(Zeros<int>(2), Zeros<int>(1));
  writeAfterTheFence<<<2, 1>>>(Zeros<int>(2), Zeros<int>(1));
  sameValue<<<2, 64>>>(Zeros<int>(1));
  markOnce<<<2, 64>>>(Zeros<int>(4), 3);
  lockstep<<<1, 32>>>(Zeros<int>(32));
  syncNamesTheWrongHalf<<<1, 32>>>(Zeros<int>(32));
  return verdict(true);
}
