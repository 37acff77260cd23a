#include "common.h"

__device__ int sharedTotal;
__managed__ int sharedFlag;

static __device__ int count = 100;
static __global__ void bump() { count += 10; }

int bumpOther() {
  bump<<<1, 1>>>();
  addToTotal<7><<<1, 1>>>();
  int result = 0;
  cudaMemcpyFromSymbol(&result, count, sizeof result);
  return result;
}
