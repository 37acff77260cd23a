#define KERNEL(name) __global__ void name(float *out, const float *in)
#define GLOBAL
#define SHARED __shared__
#define BARRIER __syncthreads()
#define LOCAL_X threadIdx.x
#define LOCAL_Y threadIdx.y
#define GROUP_X blockIdx.x
#define GROUP_Y blockIdx.y
#define SIZE_X blockDim.x
#include "kernels.inc"
#include "names.h"

int main() {
  float *out, *in;
  cudaMalloc(&out, BUFFER_BYTES);
  cudaMalloc(&in, BUFFER_BYTES);
#define RUN(name, block, grid)                                                                     \
  name<<<dim3(grid, HEIGHT_OF(grid, block)), dim3(block, HEIGHT_OF(block, block))>>>(out, in);
  EACH_KERNEL(RUN)
  return cudaDeviceSynchronize();
}
