// Measures the roofs of the profiler's roofline, and prints them as JSON.
#include <algorithm>
#include <cstdio>

constexpr int blockThreads = 256;
constexpr int chains = 4;
constexpr int trips = 4096;

__global__ void multiplyAndAdd(float *out, float factor) {
  float sums[chains];
  for (int chain = 0; chain < chains; ++chain)
    sums[chain] = threadIdx.x + chain;
#pragma unroll 16
  for (int trip = 0; trip < trips; ++trip)
    for (float &sum : sums)
      sum = sum * factor + 1;
  out[blockIdx.x * blockDim.x + threadIdx.x] = sums[0] + sums[1] + sums[2] + sums[3];
}

__global__ void copy(float4 *to, const float4 *from) {
  const size_t at = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  to[at] = from[at];
}

template <typename Launch> double fewestSeconds(Launch launch) {
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  float best = 1e9F;
  for (int round = 0; round < 5; ++round) {
    float milliseconds = 0;
    cudaEventRecord(start);
    launch();
    cudaEventRecord(end);
    cudaEventSynchronize(end);
    cudaEventElapsedTime(&milliseconds, start, end);
    best = std::min(best, milliseconds);
  }
  return best / 1e3;
}

int main() {
  constexpr size_t bytes = size_t{256} << 20;
  float4 *from, *to;
  int cores = 0;
  cudaDeviceGetAttribute(&cores, cudaDevAttrMultiProcessorCount, 0);
  if (cudaMalloc(&from, bytes) != cudaSuccess || cudaMalloc(&to, bytes) != cudaSuccess)
    return 1;
  cudaMemset(from, 1, bytes);
  const int blocks = cores * 64;
  const double flops = 2.0 * chains * trips * blocks * blockThreads / fewestSeconds([&] {
                         multiplyAndAdd<<<blocks, blockThreads>>>(&to->x, 0.5F);
                       });
  const double rate = 2.0 * bytes / fewestSeconds([&] {
                        copy<<<bytes / sizeof(float4) / blockThreads, blockThreads>>>(to, from);
                      });
  std::printf(R"({"flopsPerSecond": %.4g, "bytesPerSecond": %.4g})", flops, rate);
  return cudaDeviceSynchronize();
}
