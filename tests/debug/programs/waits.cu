// One block waits for another. With an argument, a kernel hangs, and the program interrupts itself.
#include <csignal>
#include <thread>

__device__ volatile int flag;

__global__ void handOver() {
  int t = threadIdx.x;
  if (blockIdx.x == 0) {
    while (flag == 0) // wait
      ;
  } else {
    __syncthreads(); // barrier
    if (t == 0)
      flag = 1; // release
  }
}

__global__ void hang(volatile int *started) {
  if (threadIdx.x == 0)
    *started = 1;
  __syncthreads();
  do {
  } while (flag == 0); // hang
}

int main(int argc, char **) {
  if (argc == 1) {
    handOver<<<2, 4>>>();
    return cudaDeviceSynchronize();
  }
  int *started = nullptr;
  cudaMallocHost(&started, sizeof(int));
  *started = 0;
  std::thread interrupter([started] {
    while (*static_cast<volatile int *>(started) == 0)
      std::this_thread::yield();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    raise(SIGINT);
  });
  hang<<<1, 4>>>(started);
  cudaDeviceSynchronize();
  *started = 1; // The launch may have failed.
  interrupter.join();
  return cudaFreeHost(started);
}
