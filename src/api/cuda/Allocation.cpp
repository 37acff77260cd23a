// Allocating, freeing and asking about memory.
#include "api/cuda/Devices.h"
#include "api/cuda/ManagedMemory.h"
#include "api/cuda/MemoryPools.h"
#include "api/cuda/graphs/GraphMemory.h"
#include "support/HostMemory.h"

namespace crosslane::cuda {
namespace {

void allocate(void **pointer, MemoryKind kind, size_t bytes, unsigned flags = 0) {
  required(pointer) = nullptr; // What the caller is left with on failure.
  *pointer = usableDevice().allocate(kind, bytes, flags);
}

size_t checkedProduct(size_t left, size_t right) {
  size_t product = 0;
  check(!__builtin_mul_overflow(left, right, &product), cudaErrorMemoryAllocation);
  return product;
}

OwnedAllocation allocationHolding(const void *pointer,
                                  cudaError_t refusal = cudaErrorInvalidValue) {
  const std::optional<OwnedAllocation> allocation = findAllocation(pointer);
  if (!allocation)
    throw Refusal(refusal);
  return *allocation;
}

bool isOnHost(const Allocation &allocation) {
  return allocation.kind == MemoryKind::Pinned || allocation.kind == MemoryKind::Registered;
}

/// Waits first, as queued commands may still use the memory.
void release(void *pointer, bool expectsHostMemory) {
  usableDevice();
  if (pointer == nullptr)
    return;
  const std::optional<OwnedAllocation> found = findAllocation(pointer);
  checkMemory(found && found->base == pointer && !found->isGlobal,
              {RefusedMemory::Use::Free, pointer});
  const Allocation &allocation = *found;
  check(allocation.kind != MemoryKind::Registered);
  // AMD's two functions free either kind, and programs count on it.
  check(calledAsHip() || isOnHost(allocation) == expectsHostMemory);
  check(!isBeingFreed(pointer));
  if (const std::shared_ptr<GraphMemory> memory = GraphMemory::find(pointer))
    return check(memory->giveUp());

  Device &device = usableDevice(found->ordinal);
  device.synchronize();
  returnToPool(pointer);
  forgetAdvice(allocation);
  device.release(pointer);
}

} // namespace

void onMalloc(void **devPtr, size_t size) { allocate(devPtr, MemoryKind::Device, size); }

void onExtMallocWithFlags(void **devPtr, size_t size, unsigned flags) {
  check(flags <= hipDeviceMallocContiguous);
  allocate(devPtr, MemoryKind::Device, size, flags);
}

void onMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height) {
  check(pitch != nullptr);
  const size_t units = width / allocationAlignment + (width % allocationAlignment != 0 ? 1 : 0);
  const size_t rowBytes = checkedProduct(units, allocationAlignment);
  onMalloc(devPtr, checkedProduct(rowBytes, height));
  *pitch = *devPtr == nullptr ? 0 : rowBytes;
}

void onMemAllocPitch(hipDeviceptr_t *devPtr, size_t *pitch, size_t width, size_t height,
                     unsigned elementSize) {
  check(elementSize == 4 || elementSize == 8 || elementSize == 16);
  onMallocPitch(devPtr, pitch, width, height);
}

void onMalloc3D(cudaPitchedPtr *devPtr, cudaExtent extent) {
  required(devPtr) = {.xsize = extent.width, .ysize = extent.height};
  onMallocPitch(&devPtr->ptr, &devPtr->pitch, extent.width,
                checkedProduct(extent.height, extent.depth));
}

void onMallocManaged(void **devPtr, size_t size, unsigned flags) {
  check(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
  allocate(devPtr, MemoryKind::Managed, size, flags);
}

void onHostAlloc(void **ptr, size_t size, unsigned flags) {
  constexpr unsigned hipFlags =
      hipHostMallocNumaUser | hipHostMallocCoherent | hipHostMallocNonCoherent;
  checkFlags(flags, cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined |
                        (calledAsHip() ? hipFlags : 0));
  allocate(ptr, MemoryKind::Pinned, size, flags);
}

void onMallocHost(void **ptr, size_t size) { onHostAlloc(ptr, size, cudaHostAllocDefault); }
void onMemAllocHost(void **ptr, size_t size) { onMallocHost(ptr, size); }
void onHostMalloc(void **ptr, size_t size, unsigned flags) { onHostAlloc(ptr, size, flags); }

void onFree(void *devPtr) { release(devPtr, /*expectsHostMemory=*/false); }
void onFreeHost(void *ptr) { release(ptr, /*expectsHostMemory=*/true); }
void onHostFree(void *ptr) { onFreeHost(ptr); }

void onHostRegister(void *ptr, size_t size, unsigned flags) {
  Device &device = usableDevice();
  checkFlags(flags, cudaHostRegisterPortable | cudaHostRegisterMapped | cudaHostRegisterIoMemory |
                        cudaHostRegisterReadOnly);
  check(size != 0 && isAccessible(ptr, size, Touch::Read));
  const std::optional<OwnedAllocation> existing = findAllocation(ptr);
  check(!existing || existing->kind == MemoryKind::Registered);
  device.registerMemory(ptr, size, flags);
}

void onHostUnregister(void *ptr) {
  check(ptr != nullptr);
  const OwnedAllocation allocation = allocationHolding(ptr, cudaErrorHostMemoryNotRegistered);
  check(allocation.kind == MemoryKind::Registered && allocation.base == ptr);
  usableDevice().synchronize();
  usableDevice(allocation.ordinal).unregisterMemory(ptr);
}

void onHostGetDevicePointer(void **devPtr, void *ptr, unsigned flags) {
  check(flags == 0 && isOnHost(allocationHolding(ptr)));
  required(devPtr) = ptr;
}

void onHostGetFlags(unsigned *flags, void *ptr) {
  const Allocation allocation = allocationHolding(ptr);
  check(isOnHost(allocation));
  required(flags) = allocation.flags | (calledAsHip() ? 0 : cudaHostAllocMapped);
}

void onMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
  const MemoryUsage usage = usableDevice().memoryUsage();
  setIfGiven(freeBytes, usage.freeBytes);
  setIfGiven(totalBytes, usage.totalBytes);
}

void onPointerGetAttributes(cudaPointerAttributes *attributes, const void *ptr) {
  check(attributes != nullptr);
  void *address = const_cast<void *>(ptr);
  const std::optional<OwnedAllocation> allocation = findAllocation(ptr);
  if (!allocation) {
    *attributes = {
        .type = cudaMemoryTypeUnregistered, .device = cudaInvalidDeviceId, .hostPointer = address};
    return;
  }
  *attributes = {.type = cudaMemoryTypeHost,
                 .device = allocation->ordinal,
                 .devicePointer = address,
                 .hostPointer = address,
                 .allocationFlags = allocation->flags};
  if (allocation->kind == MemoryKind::Device) {
    attributes->type = cudaMemoryTypeDevice;
    attributes->hostPointer = nullptr;
  } else if (allocation->kind == MemoryKind::Managed) {
    attributes->type = cudaMemoryTypeManaged;
    attributes->isManaged = 1;
  }
}

void onMemGetAddressRange(hipDeviceptr_t *base, size_t *size, hipDeviceptr_t devPtr) {
  const Allocation allocation = allocationHolding(devPtr, cudaErrorSymbolNotFound);
  setIfGiven<void *>(base, allocation.base);
  setIfGiven(size, allocation.size);
}

void onMemPtrGetInfo(void *ptr, size_t *size) { required(size) = allocationHolding(ptr).size; }

} // namespace crosslane::cuda
