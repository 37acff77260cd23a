// Every way to launch works, a bad launch is refused, and a kernel's attributes tell the limits.
#include "api.h"

constexpr int kibibyte = 1024;

__global__ void store(long *result, char tag, long value) { *result = value + tag; }

__global__ void __launch_bounds__(96) bounded() {}

__global__ void useShared(int *result, int dynamicInts) {
  __shared__ volatile int fixed[256];
  extern __shared__ volatile int dynamic[];
  fixed[threadIdx.x] = 1;
  dynamic[dynamicInts - 1] = 2;
  *result = fixed[0] + dynamic[dynamicInts - 1];
}

__global__ void reportArchitecture(int *result) {
#ifdef __CUDA_ARCH__
  *result = __CUDA_ARCH__;
#endif
}

#define EXPECT_LAUNCH_REFUSED(...)                                                                 \
  EXPECT_REFUSED(cudaErrorInvalidValue, (__VA_ARGS__, cudaPeekAtLastError()))

long launchAndRead(long *result) {
  store<<<1, 1>>>(result, 0, 10);
  return download(result);
}

void waysToLaunch() {
  long *result = allocate<long>(1);
  char tag = 1;
  long value = 20;
  void *arguments[] = {&result, &tag, &value};
  EXPECT_OK(cudaLaunchKernel(store, 1, 1, arguments));
  value = 0; // The launch has copied it.
  EXPECT_EQ(download(result), 21);

  cudaLaunchConfig_t config{};
  config.gridDim = config.blockDim = dim3(1);
  EXPECT_OK(cudaLaunchKernelEx(&config, store, result, 2, 30));
  EXPECT_EQ(download(result), 32);

  void (*pointer)(long *, char, long) = store;
  pointer<<<1, 1>>>(result, 3, launchAndRead(result));
  EXPECT_EQ(download(result), 13);

  EXPECT_REFUSED(cudaErrorInvalidDeviceFunction,
                 cudaLaunchKernel(static_cast<const void *>(nullptr), 1, 1, arguments, 0, 0));
  EXPECT_REFUSED(cudaErrorInvalidResourceHandle, cudaLaunchKernel(launchAndRead, 1, 1, arguments));
#ifdef __CROSSLANE__
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaLaunchKernel(store, 1, 1, nullptr));
  cudaLaunchAttribute cooperative{};
  cooperative.id = cudaLaunchAttributeCooperative;
  cooperative.val.cooperative = 1;
  config.attrs = &cooperative;
  config.numAttrs = 1;
  EXPECT_OK(cudaLaunchKernelEx(&config, bounded));
#endif
}

void shapesPastTheLimits() {
  EXPECT_LAUNCH_REFUSED(bounded<<<0, 1>>>());
  EXPECT_LAUNCH_REFUSED(bounded<<<1, dim3(1, 0)>>>());
  EXPECT_LAUNCH_REFUSED(bounded<<<1, dim3(1, 1, 65)>>>());
  EXPECT_LAUNCH_REFUSED(bounded<<<dim3(1, 1, 65536), 1>>>());
  EXPECT_LAUNCH_REFUSED(bounded<<<1U << 31, 1>>>());
  EXPECT_LAUNCH_REFUSED(bounded<<<1, 97>>>());
  EXPECT_LAUNCH_REFUSED(store<<<1, dim3(64, 32)>>>(nullptr, 0, 0));
  bounded<<<dim3(1, 65535), 96>>>();
  EXPECT_OK(cudaGetLastError());
  EXPECT_OK(cudaDeviceSynchronize());
}

void moreSharedMemoryNeedsAnOptIn() {
  int *result = allocate<int>(1);
  cudaFuncAttributes attributes;
  EXPECT_OK(cudaFuncGetAttributes(&attributes, useShared));
  EXPECT_EQ(attributes.sharedSizeBytes, size_t{kibibyte});
  EXPECT_EQ(attributes.maxDynamicSharedSizeBytes, 47 * kibibyte);
  EXPECT_LAUNCH_REFUSED(useShared<<<1, 1, 47 * kibibyte + 4>>>(result, 1));

  int most = 0;
  EXPECT_OK(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
  most -= kibibyte;
  const auto optIn = cudaFuncAttributeMaxDynamicSharedMemorySize;
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFuncSetAttribute(useShared, optIn, most + 1));
  EXPECT_OK(cudaFuncSetAttribute(useShared, optIn, most));
  useShared<<<1, 1, most>>>(result, most / 4);
  EXPECT_OK(cudaGetLastError());
  EXPECT_EQ(download(result), 3);
}

void ptxVersionIsWhatTheKernelSaw() {
  int *result = allocate<int>(1);
  cudaFuncAttributes attributes;
  EXPECT_OK(cudaFuncGetAttributes(&attributes, reportArchitecture));
  reportArchitecture<<<1, 1>>>(result);
  EXPECT_EQ(attributes.ptxVersion * 10, download(result));
}

void occupancy() {
  int blocks = -1, grid = 0, block = 0;
  EXPECT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, 96, 0));
  EXPECT(blocks >= 1);
  EXPECT_OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, store, 32, 100 * kibibyte));
  EXPECT_EQ(blocks, 0);

  EXPECT_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded));
  EXPECT(grid >= 1 && block >= 32 && block <= 96);
  EXPECT_OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, store, 0, 128));
  EXPECT_EQ(block, 128);
  EXPECT_OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      &grid, &block, store, [](int threads) { return threads * 200; }));
  EXPECT(block > 0 && block % 32 == 0 && block * 200 <= 48 * kibibyte);
}

int main() {
  waysToLaunch();
  shapesPastTheLimits();
  moreSharedMemoryNeedsAnOptIn();
  ptxVersionIsWhatTheKernelSaw();
  occupancy();
  return verdict();
}
