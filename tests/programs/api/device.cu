// The device describes itself consistently, keeps its settings, and starts afresh after a reset.
#include "api.h"

#include <string>

__device__ int launches = 10;

__global__ void count(int *result) { *result = ++launches * 100 + warpSize; }

int attribute(cudaDeviceAttr which) {
  int value = -1;
  EXPECT_OK(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

void propertiesAgreeWithAttributes() {
  cudaDeviceProp prop;
  EXPECT_OK(cudaGetDeviceProperties(&prop, 0));
  EXPECT(prop.name[0] != '\0' && prop.totalGlobalMem > 0 && prop.multiProcessorCount > 0);
  EXPECT_EQ(prop.warpSize, 32);
  EXPECT_EQ(prop.maxThreadsPerBlock, 1024);
  EXPECT_EQ(prop.sharedMemPerBlock, 48U * 1024);
  EXPECT(prop.maxThreadsDim[2] == 64 && prop.maxGridSize[1] == 65535);
  EXPECT_EQ(attribute(cudaDevAttrMultiProcessorCount), prop.multiProcessorCount);
  EXPECT_EQ(attribute(cudaDevAttrComputeCapabilityMajor), prop.major);
  EXPECT_EQ(attribute(cudaDevAttrMaxGridDimX), prop.maxGridSize[0]);
  EXPECT_EQ(attribute(cudaDevAttrMaxTexture2DGatherHeight), prop.maxTexture2DGather[1]);
  EXPECT_EQ(attribute(cudaDevAttrMaxSurface2DLayeredLayers), prop.maxSurface2DLayered[2]);
  EXPECT_EQ(attribute(cudaDevAttrManagedMemory), 1);
  EXPECT_EQ(attribute(cudaDevAttrComputeMode), +cudaComputeModeDefault);

  int value = 0;
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaDeviceGetAttribute(&value, cudaDeviceAttr(0), 0));
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaGetDeviceProperties(nullptr, 0));
#ifdef __CROSSLANE__
  EXPECT_EQ(attribute(cudaDevAttrClockRate), prop.clockRate);
  EXPECT_EQ(attribute(cudaDevAttrCooperativeLaunch), prop.cooperativeLaunch);
#endif
}

void devicesAreCounted() {
  int value = -1;
  EXPECT_OK(cudaGetDeviceCount(&value));
  const int count = value;
  EXPECT(count == 1 || isOnGpu());
  EXPECT_OK(cudaSetDevice(0));
  EXPECT_REFUSED(cudaErrorInvalidDevice, cudaSetDevice(count));
  EXPECT_REFUSED(cudaErrorInvalidDevice, cudaSetDevice(-1));
  EXPECT_OK(cudaDeviceCanAccessPeer(&value, 0, 0));
  EXPECT_EQ(value, 0);
  EXPECT_REFUSED(cudaErrorInvalidDevice, cudaDeviceEnablePeerAccess(count, 0));
  EXPECT_OK(cudaRuntimeGetVersion(&value));
  EXPECT_EQ(value, CUDART_VERSION);
}

void errorsHaveTheVendorsWords() {
  EXPECT(cudaGetErrorName(cudaErrorIllegalAddress) == std::string("cudaErrorIllegalAddress"));
  EXPECT(cudaGetErrorString(cudaSuccess) == std::string("no error"));
  EXPECT(cudaGetErrorString(cudaError_t(4321)) == std::string("unrecognized error code"));
}

size_t limit(cudaLimit which) {
  size_t value = 0;
  EXPECT_OK(cudaDeviceGetLimit(&value, which));
  return value;
}

void aResetForgetsEverything() {
  const size_t heap = limit(cudaLimitMallocHeapSize);
  unsigned flags = 0;
  EXPECT_OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 * heap));
  EXPECT_EQ(limit(cudaLimitMallocHeapSize), 2 * heap);
  EXPECT_OK(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
  EXPECT_OK(cudaGetDeviceFlags(&flags));
  EXPECT_EQ(flags, unsigned{cudaDeviceScheduleBlockingSync | cudaDeviceMapHost});
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaSetDeviceFlags(3));

  int *result = allocate<int>(1);
  cudaStream_t stream;
  EXPECT_OK(cudaStreamCreate(&stream));
  count<<<1, 1, 0, cudaStreamPerThread>>>(result);
  count<<<1, 1>>>(result);
  EXPECT_EQ(download(result), 1232);

  EXPECT_OK(cudaDeviceReset());
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFree(result));
  EXPECT_EQ(limit(cudaLimitMallocHeapSize), heap);
  result = allocate<int>(1);
  count<<<1, 1, 0, cudaStreamPerThread>>>(result);
  EXPECT_EQ(download(result), 1132);
#ifdef __CROSSLANE__
  EXPECT_REFUSED(cudaErrorInvalidResourceHandle, cudaStreamQuery(stream));
  EXPECT_OK(cudaThreadSynchronize());
#endif
}

int main() {
  propertiesAgreeWithAttributes();
  devicesAreCounted();
  errorsHaveTheVendorsWords();
  aResetForgetsEverything();
  return verdict();
}
