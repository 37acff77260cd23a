#include "backend/Kernels.h"

namespace crosslane {
namespace {

TEST_F(Kernels, AThreadThatWalksItsOwnRowMovesFourElementsAtATime) {
  load(R"(__global__ void rows(float *y, const float *a, int n) {
    for (int k = 0; k < n; ++k) y[threadIdx.x] += a[threadIdx.x * n + k];
  })");
  EXPECT_THAT(build("rows").code, Not(HasSubstr("vunpcklps")));
  variant.separateBuffers = 0b11;
  EXPECT_THAT(build("rows").code, HasSubstr("vunpcklps"));
}

TEST_F(Kernels, OnlyALargeOutputThatIsNeverReadPassesTheCacheBy) {
  load(R"(
    __global__ void scale(float *y, const float *x) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      y[i] = 2 * x[i];
    }
    __global__ void add(float *y, const float *x) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      y[i] += x[i];
    })");
  variant.separateBuffers = 0b11;
  EXPECT_THAT(build("scale").code, Not(HasSubstr("vmovnt")));
  variant.exceedsCache = true;
  EXPECT_THAT(build("scale").code, testing::AllOf(HasSubstr("vmovnt"), HasSubstr("sfence")));
  EXPECT_THAT(build("add").code, Not(HasSubstr("vmovnt")));
}

TEST_F(Kernels, ASortingNetworkInSharedMemoryNeedsNoGather) {
  load(R"(__global__ void merge(int *data) {
    __shared__ int keys[512];
    unsigned t = threadIdx.x;
    keys[t] = data[t];
    keys[t + 256] = data[t + 256];
    for (unsigned stride = 256; stride > 0; stride /= 2) {
      __syncthreads();
      unsigned low = 2 * t - (t & (stride - 1));
      int a = keys[low], b = keys[low + stride];
      keys[low] = min(a, b);
      keys[low + stride] = max(a, b);
    }
    __syncthreads();
    data[t] = keys[t];
  })");
  EXPECT_EQ(remarksOn("merge"), "");
  EXPECT_THAT(build("merge").code, Not(HasSubstr("gather")));
}

TEST_F(Kernels, StructuresThatAPointerChoosesBetweenStayInRegisters) {
  load(R"(
    struct Entry { int state, index; long key; };
    __device__ const Entry &larger(const Entry &a, const Entry &b) {
      return a.state < b.state || (a.state == b.state && a.key < b.key) ? b : a;
    }
    __global__ void best(Entry *entries, int n) {
      Entry most = entries[threadIdx.x];
      for (int k = 1; k < n; ++k) most = larger(most, Entry(entries[k * 256 + threadIdx.x]));
      entries[threadIdx.x] = most;
    })");
  EXPECT_EQ(build("best").error, "");
  EXPECT_EQ(build("best").descriptor.scratchBytesPerGang, 0);
}

TEST_F(Kernels, AWalkOverASparseRowIsScalar) {
  load(R"(__global__ void spmv(const int *starts, const int *at, const float *x, float *y) {
    float sum = 0;
    for (int e = starts[threadIdx.x]; e < starts[threadIdx.x + 1]; ++e) sum += x[at[e]];
    y[threadIdx.x] = sum;
  })");
  EXPECT_EQ(remarksOn("spmv"),
            "3: each thread walks a list of its own, so the loop runs one thread at a time\n");
}

TEST_F(Kernels, OnlyAKernelThatTakesItsRowFromXPrefersSwappedAxes) {
  load(R"(
    #define X (blockIdx.x * blockDim.x + threadIdx.x)
    #define Y (blockIdx.y * blockDim.y + threadIdx.y)
    __global__ void byRows(float *m, int n) { m[Y * n + X] += 1; }
    __global__ void byColumns(float *m, int n) { m[X * n + Y] += 1; }
    __global__ void transposes(float *m, const float *in, int n) { m[X * n + Y] = in[Y * n + X]; })");
  EXPECT_FALSE(build("byRows", {16, 16, 1}).descriptor.prefersSwap);
  EXPECT_FALSE(build("transposes", {16, 16, 1}).descriptor.prefersSwap);
  EXPECT_TRUE(build("byColumns", {16, 16, 1}).descriptor.prefersSwap);
  variant.swapsAxes = true;
  EXPECT_EQ(remarksOn("byColumns", {16, 16, 1}), "");
}

TEST_F(Kernels, OnlyAKernelThatNeverWaitsTakesRunsOfBlocks) {
  load(R"(
    __global__ void alone(int *p) { p[blockIdx.x] = 1; }
    __global__ void meets(int *p) { p[threadIdx.x] = 1; __syncthreads(); p[0] = p[1]; }
    __global__ void polls(volatile int *p) { while (p[0] != blockIdx.x) {} p[0] = blockIdx.x + 1; })");
  EXPECT_TRUE(build("alone").descriptor.takesRuns);
  EXPECT_FALSE(build("meets").descriptor.takesRuns);
  EXPECT_FALSE(build("polls").descriptor.takesRuns);
}

} // namespace
} // namespace crosslane
