#include "buffers.h"

__global__ void write(int *data) {
  *data = 1; // error: use-after-free
}

__global__ void readHostMemory(const int *host, int *out) {
  *out = *host; // error: host-pointer
}

struct Span {
  const int *values;
};

__global__ void readThroughShallowCopy(const Span *span, int *out) {
  *out = span->values[0]; // error: host-pointer
}

__global__ void misuseTheHeap(int *out) {
  int *numbers = new int[2]{};
  out[0] = numbers[2]; // error: out-of-bounds
  delete[] numbers;
  out[1] = numbers[0]; // error: use-after-free
  delete[] numbers;    // error: use-after-free
}

__global__ void misaligned(char *bytes, double *out) {
  *out = *reinterpret_cast<double *>(bytes + 4); // error: misaligned
}

// A private array is cast to vectors all the time, and a GPU keeps it in registers.
__global__ void vectorsInPrivateMemory(float4 *data, int index) {
  float parts[8];
  reinterpret_cast<float4 *>(parts)[index] = data[0];
  data[1].x = parts[4 * index];
}

int main() {
  Zeros<int> out(2);
  int *freed = nullptr;
  cudaMalloc(&freed, sizeof(int));
  cudaFree(freed);
  Zeros<int> successor(1);
  write<<<1, 1>>>(freed);
  bool passed = successor.at(0) == 0;
  cudaFree(freed); // error: use-after-free

  std::vector<int> host(4, 3);
  readHostMemory<<<1, 1>>>(host.data(), out);
  Zeros<Span> span(1);
  const Span shallow{host.data()};
  cudaMemcpy(span, &shallow, sizeof shallow, cudaMemcpyHostToDevice);
  readThroughShallowCopy<<<1, 1>>>(span, out);
  cudaMemcpy(host.data(), out, 4, cudaMemcpyHostToDevice); // error: host-pointer
  cudaMemset(successor, 1, 1);
  passed &= *static_cast<volatile int *>(successor.data) == 1; // error: host-pointer

  misuseTheHeap<<<1, 1>>>(out);
  Zeros<double> wide(4);
  misaligned<<<1, 1>>>(reinterpret_cast<char *>(wide.data), wide.data + 3);
  vectorsInPrivateMemory<<<1, 1>>>(reinterpret_cast<float4 *>(wide.data), 1);

  volatile int *managed = nullptr;
  cudaMallocManaged(&managed, sizeof(int));
  cudaFree(const_cast<int *>(managed));
  *managed = 1; // error: use-after-free

  void *kept = nullptr;
  cudaMalloc(&kept, 100); // error: leak
  return verdict(passed);
}
