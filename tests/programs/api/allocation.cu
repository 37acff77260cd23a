// Every kind of memory can be allocated, asked about and freed, and misuse gives the vendor's code.
#include "api.h"

#include <cstdint>

__global__ void increment(int *value) { ++*value; }
__device__ int variable;

cudaMemoryType typeOf(const void *pointer) {
  cudaPointerAttributes attributes{};
  EXPECT_OK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

void expectKernelsReach(int *memory) {
  *memory = 41;
  increment<<<1, 1>>>(memory);
  EXPECT_OK(cudaDeviceSynchronize());
  EXPECT_EQ(*memory, 42);
}

void deviceMemory() {
  char *memory = nullptr;
  EXPECT_OK(cudaMalloc(&memory, 3));
  EXPECT_EQ(reinterpret_cast<size_t>(memory) % 256, 0U);
  EXPECT_EQ(typeOf(memory + 2), cudaMemoryTypeDevice);
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFree(memory + 1));
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFreeHost(memory));
  EXPECT_OK(cudaFree(memory));
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFree(memory));

  EXPECT_OK(cudaMalloc(&memory, 0));
  EXPECT(memory == nullptr);
  EXPECT_OK(cudaFree(nullptr));
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaMalloc(nullptr, 4));
  EXPECT_REFUSED(cudaErrorMemoryAllocation, cudaMalloc(&memory, size_t{1} << 60));

  int local = 0;
  EXPECT_EQ(typeOf(&local), cudaMemoryTypeUnregistered);
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFree(&local));
#ifdef __CROSSLANE__
  void *symbol = nullptr;
  EXPECT_OK(cudaGetSymbolAddress(&symbol, variable));
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFree(symbol));
  size_t pitch = 0;
  EXPECT_REFUSED(cudaErrorMemoryAllocation, cudaMallocPitch(&memory, &pitch, 1 << 20, 1UL << 44));
#endif
}

void freeMemoryFollowsAllocations() {
  constexpr size_t bytes = 64 << 20;
  size_t before = 0, after = 0, total = 0;
  void *memory = nullptr;
  EXPECT_OK(cudaMemGetInfo(&before, &total));
  EXPECT_OK(cudaMalloc(&memory, bytes));
  EXPECT_OK(cudaMemGetInfo(&after, &total));
  // Other processes share a GPU's memory.
  EXPECT(before <= total && after + bytes <= (isOnGpu() ? total : before));
  EXPECT_OK(cudaFree(memory));
}

void pinnedMemory() {
  int *host = nullptr, *device = nullptr;
  unsigned flags = 0;
  EXPECT_OK(cudaHostAlloc(&host, 64, cudaHostAllocMapped | cudaHostAllocPortable));
  EXPECT_OK(cudaHostGetFlags(&flags, host));
  EXPECT_EQ(flags, unsigned{cudaHostAllocMapped | cudaHostAllocPortable});
  EXPECT_OK(cudaHostGetDevicePointer(&device, host + 1, 0));
  EXPECT(device == host + 1);
  EXPECT_EQ(typeOf(host), cudaMemoryTypeHost);
  expectKernelsReach(device);
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFree(host));
  EXPECT_OK(cudaFreeHost(host));
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaHostAlloc(&host, 64, 0x100));
}

void registeredMemory() {
  std::vector<int> host(4096);
  int *device = nullptr;
  EXPECT_REFUSED(cudaErrorHostMemoryNotRegistered, cudaHostUnregister(host.data()));
  EXPECT_OK(cudaHostRegister(host.data(), 4096, cudaHostRegisterMapped));
  EXPECT_REFUSED(cudaErrorHostMemoryAlreadyRegistered, cudaHostRegister(&host[1], 8192, 0));
  EXPECT_OK(cudaHostGetDevicePointer(&device, host.data(), 0));
  expectKernelsReach(device);
  EXPECT_EQ(typeOf(host.data()), cudaMemoryTypeHost);
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaFreeHost(host.data()));
  EXPECT_OK(cudaHostUnregister(host.data()));
  EXPECT_EQ(typeOf(host.data()), cudaMemoryTypeUnregistered);
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaHostRegister(nullptr, 64, 0));
}

int rangeAttribute(cudaMemRangeAttribute attribute, const void *start, size_t bytes) {
  int value = 99;
  EXPECT_OK(cudaMemRangeGetAttribute(&value, sizeof value, attribute, start, bytes));
  return value;
}

void managedMemory() {
  constexpr size_t half = 1 << 21;
  const cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
  const cudaMemLocation host = {cudaMemLocationTypeHost, 0};
  char *memory = nullptr;
  EXPECT_OK(cudaMallocManaged(&memory, 2 * half));
  EXPECT_EQ(typeOf(memory), cudaMemoryTypeManaged);
  expectKernelsReach(reinterpret_cast<int *>(memory));

  EXPECT_OK(cudaMemAdvise(memory, half, cudaMemAdviseSetReadMostly, device));
  EXPECT_EQ(rangeAttribute(cudaMemRangeAttributeReadMostly, memory, half), 1);
  EXPECT_EQ(rangeAttribute(cudaMemRangeAttributeReadMostly, memory, 2 * half), 0);
  EXPECT_OK(cudaMemAdvise(memory + half, half, cudaMemAdviseSetReadMostly, device));
  EXPECT_EQ(rangeAttribute(cudaMemRangeAttributeReadMostly, memory, 2 * half), 1);
  EXPECT_OK(cudaMemAdvise(memory, half, cudaMemAdviseSetAccessedBy, device));
  EXPECT_EQ(rangeAttribute(cudaMemRangeAttributeAccessedBy, memory, half), 0);
  EXPECT_EQ(rangeAttribute(cudaMemRangeAttributePreferredLocation, memory, half),
            +cudaInvalidDeviceId);
  EXPECT_OK(cudaMemPrefetchAsync(memory, half, host, 0));
  EXPECT_EQ(rangeAttribute(cudaMemRangeAttributeLastPrefetchLocation, memory, half),
            +cudaCpuDeviceId);

  EXPECT_REFUSED(cudaErrorInvalidValue, cudaMemPrefetchAsync(allocate<int>(1), 4, device, 0));
  EXPECT_OK(cudaFree(memory));
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaMallocManaged(&memory, 4, 0));
}

uint64_t poolAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  uint64_t value = 99;
  EXPECT_OK(cudaMemPoolGetAttribute(pool, attribute, &value));
  return value;
}

void streamOrderedMemory() {
  cudaStream_t stream;
  cudaMemPool_t pool;
  EXPECT_OK(cudaStreamCreate(&stream));
  EXPECT_OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  uint64_t threshold = UINT64_MAX;
  EXPECT_OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
  EXPECT_EQ(poolAttribute(pool, cudaMemPoolAttrReleaseThreshold), threshold);

  int *result = nullptr;
  EXPECT_OK(cudaMallocHost(&result, sizeof(int)));
  for (int round = 0; round < 50; ++round) {
    int *scratch = nullptr;
    EXPECT_OK(cudaMallocAsync(&scratch, 4096, stream));
    EXPECT_OK(cudaMemcpyAsync(scratch, &round, sizeof round, cudaMemcpyHostToDevice, stream));
    increment<<<1, 1, 0, stream>>>(scratch);
    EXPECT_OK(cudaMemcpyAsync(result, scratch, sizeof(int), cudaMemcpyDeviceToHost, stream));
    EXPECT_OK(cudaFreeAsync(scratch, stream));
  }
  EXPECT_OK(cudaStreamSynchronize(stream));
  EXPECT_EQ(*result, 50);
  EXPECT_EQ(poolAttribute(pool, cudaMemPoolAttrUsedMemCurrent), 0U);
  EXPECT(poolAttribute(pool, cudaMemPoolAttrUsedMemHigh) >= 4096);
  EXPECT_REFUSED(cudaErrorInvalidValue, cudaMemPoolDestroy(pool));

  cudaMemPoolProps props{};
  props.allocType = cudaMemAllocationTypePinned;
  props.location.type = cudaMemLocationTypeDevice;
  void *memory = nullptr;
  EXPECT_OK(cudaMemPoolCreate(&pool, &props));
  EXPECT_OK(cudaMallocAsync(&memory, 1024, pool, stream));
  EXPECT_EQ(poolAttribute(pool, cudaMemPoolAttrUsedMemCurrent), 1024U);
  EXPECT_OK(cudaFree(memory));
  EXPECT_EQ(poolAttribute(pool, cudaMemPoolAttrUsedMemCurrent), 0U);
  EXPECT_OK(cudaMemPoolDestroy(pool));
}

int main() {
  deviceMemory();
  freeMemoryFollowsAllocations();
  pinnedMemory();
  registeredMemory();
  managedMemory();
  streamOrderedMemory();
  return verdict();
}
