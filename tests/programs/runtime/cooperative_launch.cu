// All blocks of a cooperative launch run at once, so they can wait for each other.
#include "../api/api.h"

__global__ void meet(unsigned *arrived, unsigned *passed) {
  if (threadIdx.x != 0)
    return;
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) {
  }
  atomicAdd(passed, 1);
}

int main() {
  unsigned *arrived = allocate<unsigned>(1), *passed = allocate<unsigned>(1);
  void *arguments[] = {&arrived, &passed};
  cudaDeviceProp prop;
  EXPECT_OK(cudaGetDeviceProperties(&prop, 0));
  EXPECT_EQ(prop.cooperativeLaunch, +isOnGpu());
  if (!prop.cooperativeLaunch) {
    EXPECT_REFUSED(cudaErrorNotSupported, cudaLaunchCooperativeKernel(meet, 1, 64, arguments));
    return verdict();
  }
  int each = 0;
  EXPECT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 64, 0));
  const unsigned most = each * prop.multiProcessorCount;
  EXPECT_REFUSED(cudaErrorCooperativeLaunchTooLarge,
                 cudaLaunchCooperativeKernel(meet, most + 1, 64, arguments));
  EXPECT_OK(cudaLaunchCooperativeKernel(meet, most, 64, arguments));
  EXPECT_EQ(download(passed), most);
  return verdict();
}
