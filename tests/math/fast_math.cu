// Under fast math, the standard names of float functions mean the intrinsics.
#include "../programs/expect.h"

#include <cmath>

// The arguments are ones for which the accurate functions give other results.
__global__ void countDifferences(int *differences, float huge, float exponent) {
  const float angle = huge * (threadIdx.x + 1);
  const float base = 1.5f + threadIdx.x;
  float sine, cosine;
  sincosf(angle, &sine, &cosine);
  atomicAdd(differences, (sinf(angle) != __sinf(angle)) + (std::cos(angle) != __cosf(angle)) +
                             (tan(angle) != __tanf(angle)) + (sine != __sinf(angle)) +
                             (std::pow(base, exponent) != __powf(base, exponent)));
  atomicAdd(differences + 1, float(sin(double(angle))) != __sinf(angle));
}

int main() {
  int *differences;
  cudaMallocManaged(&differences, 2 * sizeof(int));
  cudaMemset(differences, 0, 2 * sizeof(int));
  countDifferences<<<1, 32>>>(differences, 1e12f, 20.3f);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT_EQ(differences[0], 0);
  EXPECT(differences[1] > 16); // Double precision stays accurate.
  return verdict();
}
