// A kernel's fault fails every later call that needs the device, and no other.
#include "api.h"

__global__ void store(int *where) { *where = 1; }

int main() {
  const auto fault = cudaErrorIllegalAddress;
  int *memory = allocate<int>(1);
  cudaEvent_t event;
  EXPECT_OK(cudaEventCreate(&event));

  static cudaError_t callbackStatus = cudaSuccess;
  static bool hostFunctionRan = false;
  store<<<1, 1>>>(nullptr);
  EXPECT_OK(cudaGetLastError());
  if (!isOnGpu()) { // It may notice the fault before these are queued.
    EXPECT_OK(cudaLaunchHostFunc(nullptr, [](void *) { hostFunctionRan = true; }, nullptr));
    EXPECT_OK(cudaStreamAddCallback(
        nullptr, [](cudaStream_t, cudaError_t status, void *) { callbackStatus = status; }, nullptr,
        0));
  }
  EXPECT_REFUSED(fault, cudaDeviceSynchronize());
  EXPECT_OK(cudaGetLastError());

  int value = 0;
  cudaStream_t stream;
  EXPECT_REFUSED(fault, cudaMalloc(&memory, 4));
  EXPECT_REFUSED(fault, cudaFree(nullptr));
  EXPECT_REFUSED(fault, cudaMemcpy(&value, &value, sizeof value, cudaMemcpyDeviceToHost));
  EXPECT_REFUSED(fault, cudaStreamCreate(&stream));
  EXPECT_REFUSED(fault, cudaEventRecord(event));
  EXPECT_REFUSED(fault, (store<<<1, 1>>>(memory), cudaPeekAtLastError()));

  cudaDeviceProp prop;
  EXPECT_OK(cudaGetDeviceCount(&value));
  EXPECT_OK(cudaGetDeviceProperties(&prop, 0));

  if (isOnGpu()) // It stays unusable for as long as the process lives.
    return verdict();
  EXPECT_EQ(callbackStatus, fault);
  EXPECT(!hostFunctionRan);
  EXPECT_OK(cudaDeviceReset());
  memory = allocate<int>(1);
  store<<<1, 1>>>(memory);
  EXPECT_EQ(download(memory), 1);
  return verdict();
}
