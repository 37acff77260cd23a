// The sum of an array.
#include "benchmark.h"

constexpr int count = 1 << 24;

#ifdef __CUDACC__

__device__ float warpSum(float value) {
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    value += __shfl_down_sync(0xffffffff, value, distance);
  return value;
}

__global__ void reduce(const float *values, float *total, int n) {
  __shared__ float warpSums[32];
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    sum += values[i];
  sum = warpSum(sum);
  if (threadIdx.x % warpSize == 0)
    warpSums[threadIdx.x / warpSize] = sum;
  __syncthreads();
  if (threadIdx.x < warpSize) {
    sum = warpSum(threadIdx.x < blockDim.x / warpSize ? warpSums[threadIdx.x] : 0);
    if (threadIdx.x == 0)
      atomicAdd(total, sum);
  }
}

void addUp(const float *values, float *total, int n) {
  check(cudaMemsetAsync(total, 0, sizeof *total));
  reduce<<<1024, 256>>>(values, total, n);
}

#else

// Several vectors of partial sums hide the latency of an addition.
void addUp(const float *values, float *total, int n) {
  float sum = 0;
#pragma omp parallel for simd reduction(+ : sum) simdlen(64)
  for (int i = 0; i < n; ++i)
    sum += values[i];
  *total = sum;
}

#endif

int main() {
  // Small whole numbers, so that the sum is exact in any order.
  std::vector<float> values = randomFloats(count, 0, 8);
  int64_t want = 0;
  for (float &value : values) {
    const int whole = static_cast<int>(value) - 3;
    want += whole;
    value = whole;
  }
  const float *in = upload(values);
  float *total = upload(std::vector<float>(1));
  const double seconds = bestSeconds([&] { addUp(in, total, count); });
  return report(seconds, isNear(download(total, 1)[0], want, 0));
}
