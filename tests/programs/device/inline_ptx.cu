// A GPU runs inline PTX as it stands. The CPU refuses the kernels that have it, and runs the rest.
#include "../api/api.h"

__device__ unsigned reversed(unsigned value) {
  asm("{ .reg .b32 t; brev.b32 t, %0; mov.b32 %0, t; }" : "+r"(value));
  return value;
}

__global__ void withPtx(unsigned *out) {
  unsigned lane;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm volatile("st.u32 [%0], %1;" ::"l"(out + lane), "r"(reversed(lane)) : "memory");
}

__global__ void without(unsigned *out) { *out = 7; }

int main() {
  unsigned *out = allocate<unsigned>(4);
  without<<<1, 1>>>(out);
  EXPECT_EQ(download(out), 7U);
  withPtx<<<1, 4>>>(out);
  EXPECT_EQ(cudaGetLastError() == cudaSuccess, isOnGpu());
  if (!isOnGpu())
    return verdict();
  EXPECT(download(out, 4) == std::vector<unsigned>{0, 2U << 30, 1U << 30, 3U << 30});
  return verdict();
}
