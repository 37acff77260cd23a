#include "buffers.h"

#include <thread>
#include <unistd.h>

__global__ void produce(int *data) { data[threadIdx.x] = threadIdx.x; }

__global__ void consumeTooSoon(const int *data, int *out) {
  out[threadIdx.x] = data[threadIdx.x]; // error: race
}

__global__ void consume(const int *data, int *out) { out[threadIdx.x] = data[threadIdx.x]; }

__global__ void signal(int *data, volatile int *flag) {
  *data = 9;
  __threadfence_system();
  *flag = 1;
}

__global__ void awaitHost(volatile int *flag) {
  do
    __syncthreads();
  while (__syncthreads_and(*flag != 2));
}

int main() {
  cudaStream_t first, second, free;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaStreamCreateWithFlags(&free, cudaStreamNonBlocking);
  cudaEvent_t done;
  cudaEventCreate(&done);
  Zeros<int> data(32), out(32);
  constexpr size_t bytes = 32 * sizeof(int);
  volatile int *pinned = nullptr, *managed = nullptr;
  cudaMallocHost(&pinned, 1 << 16);
  cudaMallocManaged(&managed, bytes);
  int *const staging = const_cast<int *>(pinned), *const shared = const_cast<int *>(managed);

  produce<<<1, 32, 0, first>>>(data);
  consumeTooSoon<<<1, 32, 0, second>>>(data, out);
  cudaDeviceSynchronize();

  produce<<<1, 32, 0, free>>>(data);
  cudaMemcpy(staging, data, bytes, cudaMemcpyDeviceToHost); // error: race
  cudaDeviceSynchronize();

  produce<<<1, 32>>>(shared);
  bool passed = managed[3] == 3; // error: race
  cudaDeviceSynchronize();

  Zeros<int> page(1024);
  cudaMemcpyAsync(staging, page, 4096, cudaMemcpyDeviceToHost, first);
  passed &= pinned[3] == 0; // error: race
  cudaDeviceSynchronize();

  consume<<<1, 32, 0, first>>>(shared, out);
  passed &= managed[0] == 0;
  managed[1] = 7; // error: race
  cudaDeviceSynchronize();

  // The rest is in order.
  produce<<<1, 32, 0, first>>>(data);
  cudaEventRecord(done, first);
  cudaStreamWaitEvent(free, done);
  consume<<<1, 32, 0, free>>>(data, out);
  cudaStreamSynchronize(free);
  produce<<<1, 32>>>(data);
  consume<<<1, 32, 0, second>>>(data, shared);
  cudaEventRecord(done, second);
  while (cudaEventQuery(done) != cudaSuccess) {
  }
  passed &= managed[5] == 5;

  // The system fills one half of a buffer while the other is being copied.
  int ends[2];
  passed &= pipe(ends) == 0 && write(ends[1], "data", 4) == 4;
  cudaMemcpyAsync(staging, data, bytes, cudaMemcpyDeviceToHost, first);
  passed &= read(ends[0], staging + 8192, 4) == 4;
  std::thread([&] { cudaStreamSynchronize(first); }).join();

  pinned[0] = 0;
  signal<<<1, 1, 0, first>>>(shared, pinned);
  while (pinned[0] == 0) {
  }
  passed &= managed[0] == 9;
  awaitHost<<<1, 64, 0, first>>>(pinned);
  produce<<<1, 32, 0, first>>>(data);
  cudaMemcpyAsync(out, data, bytes, cudaMemcpyDeviceToDevice, first);
  pinned[0] = 2;
  cudaFreeHost(staging);
  cudaFree(shared);
  return verdict(passed && out.at(4) == 4);
}
