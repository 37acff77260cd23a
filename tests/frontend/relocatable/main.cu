// Relocatable units share their external symbols, and keep their static ones apart.
#include "../../programs/expect.h"
#include "common.h"

static __device__ int count = 1;
static __global__ void bump() {
  count += triple(sharedFlag);
  sharedFlag = -1;
}

int main() {
  int value = 1000;
  EXPECT_EQ(cudaMemcpyToSymbol(sharedTotal, &value, sizeof value), cudaSuccess);
  sharedFlag = 2;
  bump<<<1, 1>>>();
  addToTotal<7><<<1, 1>>>();
  EXPECT_EQ(bumpOther(), 110);
  cudaMemcpyFromSymbol(&value, count, sizeof value);
  EXPECT_EQ(value, 7);
  cudaMemcpyFromSymbol(&value, sharedTotal, sizeof value);
  EXPECT_EQ(value, 1014);
  EXPECT_EQ(sharedFlag, -1);
  return verdict();
}
