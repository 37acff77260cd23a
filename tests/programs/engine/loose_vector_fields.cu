// nvcc stores these fields one by one, so a GPU does not mind that the int2 is not aligned.
#include "engine.h"

extern __shared__ char records[];

__global__ void fill(unsigned *out) {
  *(unsigned *)(records + threadIdx.x * 12) = 1;
  int2 *position = (int2 *)(records + threadIdx.x * 12 + 4);
  position->x = 10;
  position->y = threadIdx.x * 100;
  __syncthreads();
  for (unsigned word = 0; word < 3; ++word)
    out[threadIdx.x] += ((volatile unsigned *)records)[(31 - threadIdx.x) * 3 + word];
}

int main() {
  const Array<unsigned> out(32);
  fill<<<1, 32, 32 * 12>>>(out);
  expectEach(out, [](unsigned i) { return 11 + (31 - i) * 100; });
  return verdict();
}
