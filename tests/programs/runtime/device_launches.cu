// A launch is complete only when the kernels that it launched are.
#include "../api/api.h"

__global__ void branch(int depth, unsigned path, unsigned *leaves) {
  path = path * 3 + threadIdx.x;
  if (depth == 0)
    leaves[path] += path + 1;
  else
    branch<<<1, 3>>>(depth - 1, path, leaves);
}

template <typename T> __global__ void append(T *digits, T digit) { *digits = *digits * 10 + digit; }

__global__ void inOrder(unsigned *digits, cudaError_t *refusal) {
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(digits, 4U);
  *digits = 1;
  append<<<1, 1>>>(digits, 2U);
  append<<<1, 1>>>(digits, 3U);
  append<<<1, 2048>>>(digits, 9U);
  *refusal = cudaGetLastError();
}

int main() {
  unsigned *leaves = allocate<unsigned>(81), *digits = allocate<unsigned>(1);
  branch<<<1, 3>>>(3, 0, leaves);
  const auto reached = download(leaves, 81);
  for (unsigned leaf = 0; leaf < 81; ++leaf)
    EXPECT_EQ(reached[leaf], leaf + 1);

  cudaError_t *refusal = allocate<cudaError_t>(1);
  inOrder<<<1, 1>>>(digits, refusal);
  append<<<1, 1>>>(digits, 5U);
  EXPECT_EQ(download(digits), 12345U);
  EXPECT(download(refusal) != cudaSuccess);
  return verdict();
}
