// What is HIP's own: its names, codes and limits, and that it shares its state with CUDA's API.
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>

#include "api.h"

#include <string>

template <typename T, int Factor> __global__ void scale(T *values) {
  values[hipThreadIdx_x] *= Factor;
}

template <typename T> __global__ void fill(T *values, T value) { values[threadIdx.x] = value; }

__global__ void useShared(int *result, int ints) {
  HIP_DYNAMIC_SHARED(volatile int, dynamic)
  dynamic[ints - 1] = warpSize;
  *result = dynamic[ints - 1];
}

__global__ void empty() {}

void launches() {
  int *values = nullptr;
  EXPECT_OK(hipHostMalloc(&values, 4 * sizeof(int), hipHostMallocCoherent));
  hipLaunchKernelGGL(fill, 1, 4, 0, 0, values, 2);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<int, 3>), dim3(1), dim3(4), 0, 0, values);
  hipLaunchKernelGGL((scale<int, 5>), dim3(1), dim3(4), 0, hipStreamPerThread, values);
  hipLaunchKernelGGL(empty, 1, 1, 0, 0);

  hipEvent_t start, stop;
  float ms = 0;
  EXPECT_OK(hipEventCreateWithFlags(&start, hipEventDisableSystemFence));
  EXPECT_OK(hipEventCreate(&stop));
  hipExtLaunchKernelGGL(scale<int, 7>, 1, 4, 0, nullptr, start, stop, 0, values);
  EXPECT_OK(hipEventSynchronize(stop));
  EXPECT_OK(hipEventElapsedTime(&ms, start, stop));
  EXPECT(ms > 0 && values[3] == 210);

  hipDeviceProp_t prop;
  EXPECT_OK(hipGetDeviceProperties(&prop, 0));
  EXPECT_EQ(prop.sharedMemPerBlock, 65536U);
  useShared<<<1, 1, 65536>>>(values, 65536 / 4);
  EXPECT_EQ(prop.maxGridSize[1] > 65535 && prop.maxThreadsDim[2] > 64, !isOnGpu());
  empty<<<dim3(1, isOnGpu() ? 65535 : 65536), 1>>>();
  empty<<<1, dim3(1, 1, prop.maxThreadsDim[2])>>>();
  EXPECT_OK(hipGetLastError());
  EXPECT_OK(hipDeviceSynchronize());
  EXPECT_EQ(*values, prop.warpSize);
  empty<<<1, 1025>>>();
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidConfiguration);
  EXPECT_OK(hipFree(values));
}

void driverStyleMemory() {
  hipDeviceptr_t memory = nullptr, base = nullptr;
  const unsigned short ones[4] = {1, 1, 1, 1};
  unsigned short back[4] = {};
  size_t size = 0;
  EXPECT_OK(hipMalloc(&memory, sizeof ones));
  EXPECT_OK(hipMemcpyHtoD(memory, ones, sizeof ones));
  EXPECT_OK(hipMemsetD16(memory, 0x1234, 3));
  EXPECT_OK(hipMemsetD32(memory, -2, 1));
  EXPECT_EQ(hipMemsetD32(memory, 0, 3), hipErrorInvalidValue);
  EXPECT_OK(hipMemcpyDtoH(back, memory, sizeof back));
  EXPECT(back[0] == 0xfffe && back[1] == 0xffff && back[2] == 0x1234 && back[3] == 1);
  EXPECT_OK(hipMemcpy(back, memory, sizeof back, hipMemcpyHostToDevice)); // The pointers decide.
  EXPECT_OK(hipMemGetAddressRange(&base, &size, static_cast<char *>(memory) + 3));
  EXPECT(base == memory && size == sizeof ones);

  hipPointerAttribute_t attributes;
  EXPECT_OK(hipPointerGetAttributes(&attributes, memory));
  EXPECT(attributes.type == hipMemoryTypeDevice && attributes.isManaged == 0);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidValue);
}

void descriptions() {
  hipDeviceProp_t prop;
  int value = 0;
  char name[5];
  EXPECT_OK(hipGetDeviceProperties(&prop, 0));
  EXPECT(std::string(prop.gcnArchName).find("gfx") == 0 && prop.arch.hasWarpShuffle);
  EXPECT_OK(hipDeviceGetAttribute(&value, hipDeviceAttributeMultiprocessorCount, 0));
  EXPECT_EQ(value, prop.multiProcessorCount);
  EXPECT_OK(hipDeviceGetName(name, sizeof name, 0));
  EXPECT(name == std::string(prop.name, 4));
  EXPECT_OK(hipRuntimeGetVersion(&value));
  EXPECT_EQ(value, HIP_VERSION);
  EXPECT(hipGetErrorName(hipErrorMemoryAllocation) == std::string("hipErrorOutOfMemory"));
  EXPECT(hipGetErrorString(hipErrorNoDevice) == std::string("no ROCm-capable device is detected"));
}

void bothApisShareTheirState() {
  hipStream_t stream;
  int *value = allocate<int>(1);
  EXPECT_OK(cudaStreamCreate(&stream));
  EXPECT_OK(hipMemsetAsync(value, 1, sizeof(int), stream));
  EXPECT_OK(hipStreamDestroy(stream));
  EXPECT_EQ(download(value), 0x01010101);
  EXPECT_OK(hipFree(value));
  EXPECT_EQ(cudaStreamQuery(stream), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(hipGetLastError(), hipErrorInvalidHandle);
}

int main() {
  launches();
  driverStyleMemory();
  descriptions();
  bothApisShareTheirState();
  return verdict();
}
