// Every block of a large grid runs once, and tiny launches from several host threads keep order.
#include "../expect.h"

#include <algorithm>
#include <thread>
#include <vector>

__global__ void mark(unsigned char *runs) {
  ++runs[(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x];
}

__global__ void step(int *position, int expected) {
  if (*position == expected)
    ++*position;
}

int main() {
  const dim3 grid(1001, 37, 29);
  const long blocks = grid.x * grid.y * grid.z;
  unsigned char *runs;
  cudaMallocManaged(&runs, blocks);
  cudaMemset(runs, 0, blocks);
  mark<<<grid, 1>>>(runs);
  mark<<<grid, 1>>>(runs);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(std::count(runs, runs + blocks, 2), blocks);

  constexpr int launches = 20000;
  std::vector<int> reached(4);
  std::vector<std::thread> threads;
  for (int &result : reached)
    threads.emplace_back([&result] {
      cudaStream_t stream;
      cudaStreamCreate(&stream);
      int *position;
      cudaMalloc(&position, sizeof(int));
      cudaMemsetAsync(position, 0, sizeof(int), stream);
      for (int launch = 0; launch < launches; ++launch)
        step<<<1, 1, 0, stream>>>(position, launch);
      cudaMemcpy(&result, position, sizeof(int), cudaMemcpyDeviceToHost);
    });
  for (std::thread &thread : threads)
    thread.join();
  EXPECT_EQ(std::count(reached.begin(), reached.end(), launches), 4);
  return verdict();
}
