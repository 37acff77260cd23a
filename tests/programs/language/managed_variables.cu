// Host and device code see one copy of a __managed__ variable, however they name it.
#include "../expect.h"

struct Pair {
  int first, second;
};

__managed__ int counter = 5;
static __device__ __managed__ int squares[64];
namespace space {
__managed__ Pair pair = {1, 2};
}

int *const middle = &squares[32];

__global__ void update(int *chosen) {
  squares[threadIdx.x] *= threadIdx.x;
  atomicAdd(&counter, 1);
  if (threadIdx.x == 0)
    *chosen += space::pair.first;
}

int main(int count, char **) {
  EXPECT_EQ(counter, 5);
  for (int i = 0; i < 64; ++i)
    squares[i] = i;
  space::pair.first = 10;
  update<<<1, 64>>>(count > 0 ? &space::pair.second : &counter);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);

  int *const places[] = {&counter, &squares[63], &space::pair.second};
  const int wanted[] = {69, 63 * 63, 12};
  for (int i = 0; i < 3; ++i)
    EXPECT_EQ(*places[i], wanted[i]);
  EXPECT_EQ(*middle, 32 * 32);

  int copy = 0;
  EXPECT_EQ(cudaMemcpyFromSymbol(&copy, counter, sizeof copy), cudaSuccess);
  EXPECT_EQ(copy, 69);
  return verdict();
}
