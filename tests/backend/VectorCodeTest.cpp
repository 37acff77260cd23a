#include "backend/Kernels.h"

namespace crosslane {
namespace {

TEST_F(Kernels, NeighbouringThreadsUseVectorAccesses) {
  load(R"(
    __global__ void guarded(float *y, const float *x, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) y[i] += 2 * x[i];
    }
    __global__ void reversed(int *y, const int *x) { y[threadIdx.x] = x[255 - threadIdx.x]; }
    __global__ void fields(float4 *v) {
      float4 &p = v[threadIdx.x];
      p = make_float4(p.y, p.z, p.w + 1, p.x);
    }
    __global__ void privateArray(int *out, int n) {
      int table[100];
      for (int k = 0; k < n; ++k) table[k] = k * threadIdx.x;
      out[threadIdx.x] = table[n / 2];
    })");
  for (const char *name : {"guarded", "reversed", "fields", "privateArray"}) {
    EXPECT_EQ(remarksOn(name), "") << name;
    EXPECT_THAT(build(name).code, testing::AllOf(HasSubstr("ymm"), Not(HasSubstr("gather"))))
        << name;
  }
}

TEST_F(Kernels, ContiguityThatDependsOnArgumentsIsTestedAtRunTime) {
  load(R"(
    __global__ void rows(float *m, int pitch) { m[threadIdx.y * pitch + threadIdx.x] *= 2; }
    __global__ void flat(float *m, int width, int pitch) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      m[i / width * pitch + i % width] *= 2;
    }
    __global__ void clamped(float *y, const float *x, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      y[i] = x[max(i - 1, 0)] + x[i + 1 < n ? i + 1 : 0];
    }
    __global__ void walking(float *y, const float *x, int pitch, int n) {
      const float *p = x + threadIdx.y * pitch + threadIdx.x;
      for (int k = 0; k < n; ++k, p += pitch) y[threadIdx.x] += *p;
    })");
  EXPECT_EQ(remarksOn("rows", {8, 8, 1}), "");
  EXPECT_EQ(remarksOn("rows", {0, 0, 0}), "");
  EXPECT_EQ(remarksOn("flat"), "");
  EXPECT_EQ(remarksOn("clamped"), "");
  EXPECT_THAT(remarksOn("walking", {8, 8, 1}), Not(HasSubstr("load from scattered")));
}

TEST_F(Kernels, ASlowLineIsNamed) {
  load(R"(__global__ void lookUp(int *out, const int *table, const int *index) {
    int at = index[threadIdx.x];
    out[threadIdx.x] = table[at];
  })");
  EXPECT_EQ(remarksOn("lookUp"), "3: neighbouring threads load from scattered addresses\n");
}

TEST_F(Kernels, OnlyKernelsWhoseThreadsTalkAreAsWideAsAWarp) {
  load(R"(
    __shared__ float4 tile[256];
    __global__ void acrossABarrier(float4 *v) {
      tile[threadIdx.x] = v[threadIdx.x];
      tile[threadIdx.x].x += 1;
      __syncthreads();
      v[threadIdx.x] = tile[255 - threadIdx.x];
    }
    __global__ void inLockstep(float4 *v) {
      tile[threadIdx.x] = v[threadIdx.x];
      v[threadIdx.x] = tile[threadIdx.x ^ 31];
    }
    __global__ void shuffling(int *v) { v[threadIdx.x] = __shfl_xor_sync(~0u, v[threadIdx.x], 1); })");
  variant.width = 8;
  EXPECT_EQ(build("acrossABarrier").descriptor.width, 8);
  EXPECT_EQ(build("inLockstep").descriptor.width, 32);
  EXPECT_EQ(build("shuffling").descriptor.width, 32);
  EXPECT_THAT(build("shuffling").code, Not(HasSubstr("gather")));
}

TEST_F(Kernels, UniformValuesNeedNoScratchAcrossBarriers) {
  load(R"(__global__ void reduce(float *v, int n) {
    __shared__ float partial[256];
    partial[threadIdx.x] = v[blockIdx.x * 256 + threadIdx.x];
    for (int half = n; half > 0; half /= 2) {
      __syncthreads();
      if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    }
    if (threadIdx.x == 0) v[blockIdx.x] = partial[0];
  })");
  EXPECT_EQ(remarksOn("reduce"), "");
  EXPECT_EQ(build("reduce").descriptor.scratchBytesPerGang, 0);
}

TEST_F(Kernels, AtomicsOnOneAddressAreCombinedAndSharedOnesTakeNoLock) {
  load(R"(
    __global__ void count(int *total, int *slots) { slots[threadIdx.x] = atomicAdd(total, 1); }
    __global__ void bin(const int *in, int *out) {
      __shared__ int bins[64];
      atomicAdd(&bins[in[threadIdx.x]], 1);
      __syncthreads();
      out[threadIdx.x] = bins[0];
    })");
  EXPECT_EQ(remarksOn("count"), "");
  EXPECT_EQ(occurrences(build("count").code, "\tlock"), 1);
  EXPECT_EQ(occurrences(build("bin").code, "\tlock"), 0);
}

TEST_F(Kernels, OnlyLoopsThatNeedAnotherThreadTakeTurns) {
  load(R"(
    __global__ void retry(int *p) {
      int seen = *p, expected;
      do { expected = seen; seen = atomicCAS(p, expected, expected * 3); } while (seen != expected);
    }
    __global__ void queue(int *next, int *done, int n) {
      for (int job; (job = atomicAdd(next, 1)) < n;) done[job] = 1;
    }
    __global__ void wait(volatile int *flag) { while (*flag == 0) {} }
    __global__ void retryInLoop(int *p, const int *stop, int n) {
      for (int i = 0; i < n; ++i) {
        for (int guess = 0, old; (old = atomicCAS(p, guess, guess + i)) != guess;) guess = old;
        if (stop[i]) return;
      }
    })");
  EXPECT_THAT(remarksOn("retryInLoop"), Not(HasSubstr("take turns")));
  EXPECT_THAT(remarksOn("retry"), Not(HasSubstr("take turns")));
  EXPECT_THAT(remarksOn("queue"), Not(HasSubstr("take turns")));
  EXPECT_THAT(remarksOn("wait"), HasSubstr("9: a loop may wait for another thread"));
}

TEST_F(Kernels, ARunOfShufflesAfterAWaitKeepsNoMoreInScratchThanAShortOne) {
  load(R"(
    #define STEP if (int left = __shfl_up_sync(~0u, x, 1); threadIdx.x > 0) x += v[left];
    #define TEN STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP
    #define KERNEL(name, steps) __global__ void name(volatile int *flag, int *v) { \
      int x; while ((x = flag[threadIdx.x]) == 0) {} steps v[threadIdx.x] = x; }
    KERNEL(ten, TEN)
    KERNEL(thirty, TEN TEN TEN))");
  EXPECT_THAT(remarksOn("ten"), HasSubstr("take turns"));
  EXPECT_EQ(build("thirty").descriptor.scratchBytesPerGang,
            build("ten").descriptor.scratchBytesPerGang);
}

TEST_F(Kernels, GridStrideLoopsFetchAhead) {
  load(R"(__global__ void scale(float *v, size_t n) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v[i] *= 2;
  })");
  EXPECT_EQ(remarksOn("scale"), "");
  EXPECT_THAT(build("scale").code, HasSubstr("prefetch"));
}

} // namespace
} // namespace crosslane
