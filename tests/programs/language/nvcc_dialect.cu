// Code that nvcc accepts and Clang, left to itself, does not.
#include "../expect.h"

// clang-format off
struct Cell {
  int value = -1;
  __host__ __device__ int twice() const;
  __device__ int plusThread() const;
};
int Cell::twice() const { return 2 * value; }
int Cell::plusThread() const { return value + threadIdx.x; }

int hostOnly() { return 3; }
__host__ __device__ int neverOnDevice() { return hostOnly(); }

template <typename T> __global__ void sharedObjects(int *out) {
  __shared__ T cells[32], total;
  __device__ __shared__ int plain;
  cells[threadIdx.x].value = threadIdx.x;
  if (threadIdx.x == 0) {
    total.value = 100;
    plain = 1000;
  }
  __syncthreads();
#pragma unroll
  register int sum = cells[31 - threadIdx.x].twice();
#pragma unroll 0
  for (int i = 0; i < 2; ++i)
    sum += plain;
  out[threadIdx.x] = sum + total.plusThread();
}

__global__ void sizedExternShared(int *out) {
  extern __shared__ int sized[4];
  extern __shared__ int scalar;
  sized[threadIdx.x] = threadIdx.x + 7;
  __syncthreads();
  out[threadIdx.x] = sized[31 - threadIdx.x] + scalar;
}

#define LAUNCH(kernel, bytes) kernel<< <1, dim3{threads}, bytes>> >(out)

int main() {
  int *out = nullptr;
  int threads = 32;
  cudaMallocManaged(&out, threads * sizeof *out);

  sharedObjects<Cell> << <1, threads >> > (out);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(out[1], 2 * 30 + 2000 + 101);

  LAUNCH(sizedExternShared, threads * sizeof(int));
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(out[1], 37 + 7);

  EXPECT_EQ(Cell().twice() + neverOnDevice(), 1);
  return verdict();
}
