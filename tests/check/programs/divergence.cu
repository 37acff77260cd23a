#include "buffers.h"

__global__ void twoBarriers(int *out) {
  if (threadIdx.x % 2 == 0) {
    out[threadIdx.x] = 1;
    __syncthreads(); // error: barrier-divergence
  }
  __syncthreads();
}

__global__ void tripsDiffer(int *out) {
  for (int trip = 0; trip <= threadIdx.x / 32; ++trip)
    __syncthreads(); // error: barrier-divergence
  out[threadIdx.x] = __syncthreads_count(1);
}

__global__ void maskNamesBusyLanes(int *out) {
  int value = threadIdx.x;
  if (threadIdx.x < 16)
    value = __shfl_xor_sync(0xffffffff, value, 1); // error: barrier-divergence
  out[threadIdx.x] = value;
}

__global__ void maskNamesLanesAtABarrier() {
  if (threadIdx.x >= 16)
    __syncwarp(); // error: barrier-divergence
  __syncthreads();
}

__global__ void maskForgetsACaller(int *out) {
  out[threadIdx.x] = __ballot_sync(0xffff, 1); // error: barrier-divergence
}

__global__ void readsALaneThatHasLeft(int *out) {
  if (threadIdx.x >= 20)
    return;
  out[threadIdx.x] = __shfl_down_sync(0xffffffff, 1, 8); // error: barrier-divergence
}

__global__ void othersOnlyLeave(int *out) {
  if (threadIdx.x < 16)
    out[threadIdx.x] = __any_sync(0xffffffff, 1); // warning: barrier-divergence
}

// None of the rest is wrong.
__global__ void returnsFirst(int *out) {
  if (threadIdx.x >= 40)
    return;
  __syncthreads();
  __syncwarp();
  out[threadIdx.x] = __shfl_sync(0xffffffff, 1, 0);
}

__global__ void exactMasks(int *out) {
  const unsigned mask = __ballot_sync(0xffffffff, threadIdx.x < 20);
  int value = 1;
  if (threadIdx.x < 20) {
    const int above = __shfl_down_sync(mask, value, 4);
    if (threadIdx.x + 4 < 20)
      value += above;
  }
  if (threadIdx.x % 2 == 0)
    value = __shfl_xor_sync(0xffffffff, value, 1);
  else
    value = __shfl_xor_sync(0xffffffff, -value, 1);
  out[threadIdx.x] = value;
}

int main() {
  Zeros<int> out(64);
  twoBarriers<<<1, 64>>>(out);
  tripsDiffer<<<1, 64>>>(out);
  maskNamesBusyLanes<<<1, 32>>>(out);
  maskNamesLanesAtABarrier<<<1, 32>>>();
  maskForgetsACaller<<<1, 32>>>(out);
  readsALaneThatHasLeft<<<1, 32>>>(out);
  othersOnlyLeave<<<1, 32>>>(out);
  returnsFirst<<<1, 64>>>(out);
  exactMasks<<<1, 32>>>(out);
  return verdict(out.at(0) == -2);
}
