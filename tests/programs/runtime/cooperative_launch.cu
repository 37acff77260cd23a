// All blocks of a cooperative launch run at once, so they can wait for each other.
#include "../api/api.h"

#include <cooperative_groups.h>

__global__ void meet(unsigned *arrived, unsigned *passed) {
  if (threadIdx.x != 0)
    return;
  atomicAdd(arrived, 1);
  while (atomicAdd(arrived, 0) < gridDim.x) {
  }
  atomicAdd(passed, 1);
}

/// Each round, every thread takes its neighbour's value.
__global__ void rotate(unsigned *values, int rounds) {
  const auto grid = cooperative_groups::this_grid();
  values[grid.thread_rank()] = grid.thread_rank();
  for (int round = 0; round < rounds; ++round) {
    grid.sync();
    const unsigned next = values[(grid.thread_rank() + 1) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = next;
  }
}

int main() {
  unsigned *arrived = allocate<unsigned>(1), *passed = allocate<unsigned>(1);
  void *arguments[] = {&arrived, &passed};
  cudaDeviceProp prop;
  EXPECT_OK(cudaGetDeviceProperties(&prop, 0));
  EXPECT(prop.cooperativeLaunch != 0);
  int each = 0;
  EXPECT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, meet, 64, 0));
  const unsigned most = each * prop.multiProcessorCount;
  EXPECT_REFUSED(cudaErrorCooperativeLaunchTooLarge,
                 cudaLaunchCooperativeKernel(meet, 1 << 20, 64, arguments));
  EXPECT_OK(cudaLaunchCooperativeKernel(meet, most, 64, arguments));
  EXPECT_EQ(download(passed), most);

  int rounds = 70;
  const unsigned blocks = std::min(most, 6U), count = blocks * 64;
  unsigned *values = allocate<unsigned>(count);
  void *rotation[] = {&values, &rounds};
  EXPECT_OK(cudaLaunchCooperativeKernel(rotate, blocks, 64, rotation));
  const auto rotated = download(values, count);
  for (unsigned at = 0; at < count; ++at)
    EXPECT_EQ(rotated[at], (at + rounds) % count);
  return verdict();
}
