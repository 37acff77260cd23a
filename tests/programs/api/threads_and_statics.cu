// The API works from many threads at once, and before and after main.
#include "api.h"

#include <atomic>
#include <thread>

__global__ void add(int *total, int amount) { atomicAdd(total, amount); }

/// Adds `amount` with memory, a stream and an event of its own. Safe in any thread.
bool addByWayOfEverything(int *total, int amount) {
  cudaStream_t stream;
  cudaEvent_t event;
  int *partial = nullptr, back = 0;
  cudaStreamCreate(&stream);
  cudaEventCreate(&event);
  cudaMallocAsync(&partial, sizeof(int), stream);
  cudaMemsetAsync(partial, 0, sizeof(int), stream);
  add<<<amount, 1, 0, stream>>>(partial, 1);
  cudaMemcpyAsync(&back, partial, sizeof back, cudaMemcpyDeviceToHost, stream);
  cudaFreeAsync(partial, stream);
  cudaEventRecord(event, stream);
  cudaStreamWaitEvent(cudaStreamPerThread, event);
  add<<<1, 1, 0, cudaStreamPerThread>>>(total, back);
  cudaStreamDestroy(stream);
  cudaEventDestroy(event);
  cudaMalloc(&partial, 64);
  cudaFree(partial);
  cudaStreamSynchronize(cudaStreamPerThread);
  return cudaGetLastError() == cudaSuccess;
}

constexpr int threadCount = 8, rounds = 40;

struct Total {
  Total() { EXPECT(addByWayOfEverything(memory, 1)); }

  ~Total() {
    EXPECT(addByWayOfEverything(memory, 2));
    EXPECT_EQ(download(memory), 1 + threadCount * rounds * 3 + 2);
    EXPECT_OK(cudaFree(memory));
    const int status = verdict();
    std::fflush(stdout);
    if (status != 0)
      std::_Exit(status);
  }

  int *memory = allocate<int>(1);
} total;

int main() {
  std::atomic<int> failures = 0;
  std::vector<std::thread> threads;
  for (int index = 0; index < threadCount; ++index)
    threads.emplace_back([&] {
      for (int round = 0; round < rounds; ++round)
        failures += addByWayOfEverything(total.memory, 3) ? 0 : 1;
    });
  for (std::thread &thread : threads)
    thread.join();
  EXPECT_EQ(failures.load(), 0);
}
