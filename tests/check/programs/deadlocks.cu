#include "buffers.h"

__global__ void neverUnlocked(int *mutex) {
  if (threadIdx.x == 0)
    while (atomicCAS(mutex, 0, 1) != 0) { // error: deadlock
    }
  __syncthreads();
}

__global__ void flagIsSetAfterTheBarrier() {
  __shared__ volatile int flag;
  if (threadIdx.x == 0)
    flag = 0;
  __syncthreads();
  if (threadIdx.x == 33)
    while (flag == 0) { // error: deadlock
    }
  __syncthreads();
  flag = 1;
}

__global__ void plainSpin(const int *flag) {
  while (*flag == 0) { // error: deadlock
  }
}

__global__ void waitsForTheClock(volatile int *flag) {
  const long long start = clock64();
  while (*flag == 0 && clock64() - start < 1'200'000'000) {
  }
}

static int *zero() {
  int *flag = nullptr;
  cudaMalloc(&flag, sizeof(int));
  cudaMemset(flag, 0, sizeof(int));
  return flag;
}

static bool timesOut() {
  const bool has = cudaDeviceSynchronize() == cudaErrorLaunchTimeout;
  return cudaDeviceReset() == cudaSuccess && has;
}

int main() {
  waitsForTheClock<<<1, 1>>>(Zeros<int>(1));
  neverUnlocked<<<3, 64>>>(zero());
  bool passed = timesOut();
  flagIsSetAfterTheBarrier<<<1, 64>>>();
  passed &= timesOut();
  plainSpin<<<1, 1>>>(zero());
  return verdict(passed && timesOut());
}
