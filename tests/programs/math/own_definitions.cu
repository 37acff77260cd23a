// A program's own definition of one of our names is the one that it calls.
#include "../expect.h"

__device__ float erff(float x) { return x + 100; }
__host__ __device__ inline int max(int, int) { return -7; }
static float rsqrtf(float) { return 42; }

__global__ void call(float *out, int one) {
  out[0] = erff(one);
  out[1] = max(one, 2);
  out[2] = rsqrtf(4.0f * one);
}

int main() {
  float *out;
  cudaMallocManaged(&out, 3 * sizeof *out);
  call<<<1, 1>>>(out, 1);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(out[0], 101);
  EXPECT_EQ(out[1], -7);
  EXPECT_EQ(out[2], 0.5f);
  EXPECT_EQ(rsqrtf(4.0f), 42);
  return verdict();
}
