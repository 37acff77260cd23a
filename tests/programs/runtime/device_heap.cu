// The device heap outlives a launch, serves many blocks at once and respects its limit.
#include "../expect.h"

constexpr int threads = 2048, pieceBytes = 1024, heapBytes = 1 << 20;

__global__ void take(int **pieces) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  pieces[index] = static_cast<int *>(malloc(pieceBytes));
  if (pieces[index])
    pieces[index][pieceBytes / sizeof(int) - 1] = index;
}

__global__ void giveBack(int **pieces, int *intact) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (pieces[index] && pieces[index][pieceBytes / sizeof(int) - 1] == index)
    atomicAdd(intact, 1);
  free(pieces[index]);
}

int main() {
  EXPECT_EQ(cudaDeviceSetLimit(cudaLimitMallocHeapSize, heapBytes), cudaSuccess);
  int **pieces, *intact;
  cudaMalloc(&pieces, threads * sizeof(int *));
  cudaMallocManaged(&intact, sizeof(int));
  for (int round = 0; round < 2; ++round) {
    *intact = 0;
    take<<<threads / 64, 64>>>(pieces);
    giveBack<<<threads / 64, 64>>>(pieces, intact);
    EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    // A GPU rounds the limit up, and keeps books in the heap.
    EXPECT(isOnGpu() ? *intact >= heapBytes / pieceBytes / 2 : *intact == heapBytes / pieceBytes);
  }
  return verdict();
}
