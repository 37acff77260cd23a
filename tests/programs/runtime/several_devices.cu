// Each device has its own memory, variables, streams and reset, and work passes between them.
// several devices: wanted; with one, it plays both parts
#include "../api/api.h"

#include <thread>

constexpr int length = 64;

__device__ int step;

__global__ void advance(int *values) { values[threadIdx.x] += step; }

struct Side {
  int ordinal;
  int *values;
  cudaStream_t stream;
  cudaEvent_t done;
};

Side prepare(int ordinal) {
  EXPECT_OK(cudaSetDevice(ordinal));
  Side side{ordinal, allocate<int>(length)};
  const int own = ordinal + 1;
  EXPECT_OK(cudaMemcpyToSymbol(step, &own, sizeof own));
  EXPECT_OK(cudaStreamCreate(&side.stream));
  EXPECT_OK(cudaEventCreate(&side.done));
  return side;
}

int ownerOf(const void *memory) {
  cudaPointerAttributes attributes;
  EXPECT_OK(cudaPointerGetAttributes(&attributes, memory));
  return attributes.device;
}

void workPassesFromOneToTheOther(const Side &first, const Side &second) {
  EXPECT_OK(cudaSetDevice(first.ordinal));
  advance<<<1, length, 0, first.stream>>>(first.values);
  EXPECT_OK(cudaEventRecord(first.done, first.stream));
  EXPECT_OK(cudaSetDevice(second.ordinal));
  EXPECT_OK(cudaStreamWaitEvent(second.stream, first.done));
  EXPECT_OK(cudaMemcpyPeerAsync(second.values, second.ordinal, first.values, first.ordinal,
                                length * sizeof(int), second.stream));
  advance<<<1, length, 0, second.stream>>>(second.values);
  EXPECT_OK(cudaSetDevice(first.ordinal));
  const int sum = first.ordinal + second.ordinal + 2;
  EXPECT(download(second.values, length) == std::vector<int>(length, sum));

  EXPECT_OK(cudaMemcpy2D(first.values, 16, second.values, 8, 4, 2, cudaMemcpyDefault));
  EXPECT(download(first.values, 5) == std::vector<int>{sum, 1, 1, 1, sum});
  EXPECT_OK(cudaMemset(second.values, 0, sizeof(int)));
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(download(second.values), 0);
}

void queuedFreesGiveTheMemoryBack(const Side &side) {
  size_t total = 0;
  EXPECT_OK(cudaMemGetInfo(nullptr, &total));
  for (int round = 0; round < 80; ++round) {
    void *memory = nullptr;
    EXPECT_OK(cudaMallocAsync(&memory, total / 64, side.stream));
    EXPECT_EQ(ownerOf(memory), side.ordinal);
    EXPECT_OK(cudaFreeAsync(memory, side.stream));
    EXPECT_OK(cudaStreamSynchronize(side.stream));
  }
}

void handlesKeepToTheirDevice(const Side &first, const Side &second) {
  EXPECT_OK(cudaSetDevice(first.ordinal));
  EXPECT_REFUSED(cudaErrorInvalidResourceHandle,
                 (advance<<<1, 1, 0, second.stream>>>(first.values), cudaPeekAtLastError()));
  EXPECT_REFUSED(cudaErrorInvalidResourceHandle, cudaEventRecord(first.done, second.stream));
  EXPECT_OK(cudaSetDevice(second.ordinal));
  std::thread([] {
    int current = -1;
    EXPECT_OK(cudaGetDevice(&current));
    EXPECT_EQ(current, 0);
  }).join();
  EXPECT_OK(cudaDeviceReset());
  EXPECT_REFUSED(cudaErrorInvalidResourceHandle, cudaStreamSynchronize(second.stream));
  EXPECT_OK(cudaStreamSynchronize(first.stream));
}

int main() {
  int count = 0;
  EXPECT_OK(cudaGetDeviceCount(&count));
  const Side first = prepare(0), second = prepare(count - 1);
  EXPECT_EQ(ownerOf(first.values), 0);
  EXPECT_EQ(ownerOf(second.values), count - 1);
  workPassesFromOneToTheOther(first, second);
  queuedFreesGiveTheMemoryBack(second);
  if (count > 1)
    handlesKeepToTheirDevice(first, second);
  EXPECT_OK(cudaFree(first.values));
  return verdict();
}
