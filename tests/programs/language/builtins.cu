// Clang's builtins, which libraries call in place of the SDK's functions.
#include "on_device.h"

__global__ void vote(int *out) {
  const int thread =
      __nvvm_read_ptx_sreg_tid_x() + __nvvm_read_ptx_sreg_ntid_x() * __nvvm_read_ptx_sreg_tid_y();
  const int count = __nvvm_bar0_popc(thread < 41);
  const int any = __nvvm_bar0_or(thread == 50);
  const int all = __nvvm_bar0_and(thread != 50);
  __nvvm_membar_gl();
  if (thread == 45)
    *out = count * 10000 + any * 1000 + all * 100 + __nvvm_read_ptx_sreg_laneid();
}

void barriersVote() {
  int *out = nullptr;
  cudaMallocManaged(&out, sizeof *out);
  vote<<<1, dim3(8, 8)>>>(out);
  cudaDeviceSynchronize();
  EXPECT_EQ(*out, 411013);
}

void mathNeedsNoLibrary() {
  EXPECT_EQ(onDevice<float>([] __device__(float x) { return __builtin_fmodf(x, 4); }, -11.f), -3);
  EXPECT_EQ(onDevice<double>([] __device__(double x) { return __builtin_powi(x, 3); }, 2.), 8);
  EXPECT_EQ(
      onDevice<long>(
          [] __device__(float x) { return __builtin_lroundf(x) * 10 + __builtin_lrintf(x); }, 2.5f),
      32);
  const auto parts = [] __device__(double x) {
    int exponent = 0;
    double whole = 0;
    const double fractions = __builtin_frexp(x, &exponent) + __builtin_modf(x, &whole);
    return fractions + 10 * exponent + 100 * whole;
  };
  EXPECT_EQ(onDevice<double>(parts, 1.5), 111.25);
  const auto viaPointer = [] __device__(bool low, float x) {
    float (*volatile function)(float, float) = fmodf;
    if (!low)
      function = hypotf;
    return function(x, 4);
  };
  EXPECT_EQ(onDevice<float>(viaPointer, true, 7.f), 3);
}

void emptyAssemblyKeepsItsOperands() {
  const auto hide = [] __device__(int x, int y) {
    asm volatile("" : "+r"(x), "+r"(y) : : "memory");
    asm("" : "+r"(x));
    return x - y;
  };
  EXPECT_EQ(onDevice<int>(hide, 9, 4), 5);
}

int main() {
  barriersVote();
  mathNeedsNoLibrary();
  emptyAssemblyKeepsItsOperands();
  return verdict();
}
