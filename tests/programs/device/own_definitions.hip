// A program's own copy of a function that some GPU or vendor lacks is the one that it gets.
#include "checks.h"

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

__device__ double atomicAdd(double *, double) { return 1; }
static __device__ float atomicMax(float *, float) { return 2; }
__device__ double __shfl_down(double, unsigned, int = 32) { return 3; }
__device__ int __dp4a(int, int, int) { return 4; }
template <typename T> __device__ T __ldg(const T *) { return 5; }
__device__ half __hmax(half, half) { return 6; }
__device__ float3 operator*(float3, float) { return {7, 0, 0}; }
__device__ void operator+=(float3 &sum, const float3 &) { sum.x = 8; }

// A program's template serves the types that have no intrinsic.
template <typename T> __device__ T atomicAdd(T *, T) { return 9; }
template <typename T> __device__ T __shfl_xor(T, int, int = 32) { return {10, 0}; }

__device__ double twice;
__device__ float single;
__device__ short narrow;
__device__ int word = 11;

__global__ void ownComeFirst(Tally *tally) {
  CHECK(atomicAdd(&twice, 1) == 1 && atomicMax(&single, 1.0) == 2);
  CHECK(__shfl_down(1.0, 1) == 3 && __dp4a(0, 0, 0) == 4 && __ldg(&word) == 5);
  CHECK(__hmax(half(0), half(1)) == half(6));
  float3 vector = make_float3(1, 1, 1) * 2;
  CHECK(vector.x == 7);
  vector += vector;
  CHECK(vector.x == 8);
  CHECK(atomicAdd(&narrow, short(1)) == 9 && atomicAdd(&word, 1) == 11);
  CHECK(__shfl_xor(make_int2(0, 0), 0).x == 10 && __shfl_xor(12, 0) == 12);
}

int main() {
  runChecks(ownComeFirst, 1);
  return verdict();
}
