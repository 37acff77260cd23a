// Thread 3 goes wrong in the way that the argument names.
#include <cassert>
#include <cstdio>

__global__ void fail(char how, int *nowhere) {
  int t = threadIdx.x;
  __syncthreads();
  if (how == 'a')
    assert(t != 3); // assert
  if (how == 't' && t == 3)
    __trap(); // trap
  if (how == 'w' && t == 3)
    *nowhere = t; // write
}

int main(int, char **argv) {
  fail<<<1, 8>>>(argv[1][0], nullptr);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
