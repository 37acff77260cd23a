// A launch never blocks, so a kernel may poll a flag that the host or another stream sets later.
#include "../expect.h"

__global__ void await(volatile int *flag, int *passed) {
  while (*flag == 0) {
  }
  atomicAdd(passed, 1);
}

__global__ void release(volatile int *flag) { *flag = 1; }

int main() {
  constexpr int blocks = 200, threads = 32;
  int *flag, *passed;
  cudaMallocHost(&flag, sizeof(int));
  cudaMallocManaged(&passed, sizeof(int));
  cudaStream_t polling, setting;
  cudaStreamCreate(&polling);
  cudaStreamCreate(&setting);

  for (const bool hostSets : {true, false}) {
    *flag = *passed = 0;
    await<<<blocks, threads, 0, polling>>>(flag, passed);
    EXPECT_EQ(cudaStreamQuery(polling), cudaErrorNotReady);
    if (hostSets)
      *static_cast<volatile int *>(flag) = 1;
    else
      release<<<1, 1, 0, setting>>>(flag);
    EXPECT_EQ(cudaStreamSynchronize(polling), cudaSuccess);
    EXPECT_EQ(*passed, blocks * threads);
    cudaDeviceSynchronize();
  }
  return verdict();
}
