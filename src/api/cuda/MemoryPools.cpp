// Stream-ordered allocation. Memory is allocated at once, and released when the stream reaches the
// free. A pool holds nothing back: it keeps accounts.
#include "api/cuda/MemoryPools.h"

#include "api/cuda/Devices.h"
#include "api/cuda/HandleTable.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/Streams.h"
#include "api/cuda/graphs/Capture.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace crosslane::cuda {
namespace {

struct Pool {
  int ordinal = 0;
  /// 0 for no limit.
  size_t maxBytes = 0;
  uint64_t usedBytes = 0;
  uint64_t mostUsedBytes = 0;
  uint64_t mostReservedBytes = 0;
  uint64_t releaseThreshold = 0;
  /// By attribute, from cudaMemPoolReuseFollowEventDependencies on.
  std::array<int, 3> reusePolicies = {1, 1, 1};
};

struct Loan {
  std::shared_ptr<Pool> pool;
  size_t bytes;
};

struct Pools {
  Pools() {
    for (int ordinal = 0; ordinal < deviceCount(); ++ordinal)
      addDefault(ordinal);
  }

  void addDefault(int ordinal) {
    current[ordinal] = defaults[ordinal] = table.add(std::make_shared<Pool>(ordinal));
  }

  HandleTable<cudaMemPool_t, Pool, cudaErrorInvalidValue> table;
  /// Guards the rest, and every pool's fields.
  std::mutex mutex;
  ForEachDevice<cudaMemPool_t> defaults{};
  ForEachDevice<cudaMemPool_t> current{};
  std::unordered_map<void *, Loan> loans;
  /// With the numbers of their devices.
  std::unordered_map<void *, int> beingFreed;
};

Pools &pools() { return immortal<Pools>(); }

std::unique_lock<std::mutex> lockPools() {
  usableDevice();
  return std::unique_lock(pools().mutex);
}

/// The host may be far ahead of the stream, whose frees will make room.
void *allocateOnceFreesAreDone(Device &device, Queue &queue, size_t bytes) {
  try {
    return device.allocate(MemoryKind::Device, bytes, 0);
  } catch (const Error &error) {
    if (error.fault() != Fault::OutOfMemory || bytes > device.traits().memoryBytes)
      throw;
  }
  queue.synchronize();
  return device.allocate(MemoryKind::Device, bytes, 0);
}

/// False if that would take the pool past its limit.
bool lend(const std::shared_ptr<Pool> &pool, void *base, size_t bytes) {
  const auto lock = lockPools();
  if (pool->maxBytes != 0 && pool->usedBytes + bytes > pool->maxBytes)
    return false;
  pools().loans.insert_or_assign(base, Loan{pool, bytes});
  pool->usedBytes += bytes;
  pool->mostUsedBytes = std::max(pool->mostUsedBytes, pool->usedBytes);
  pool->mostReservedBytes = std::max(pool->mostReservedBytes, pool->usedBytes);
  return true;
}

void finishFree(Device &device, void *base) noexcept {
  // One step, as another thread may be given the address as soon as it is released.
  const std::scoped_lock lock(pools().mutex);
  pools().beingFreed.erase(base);
  try {
    device.release(base);
  } catch (const Error &) { // NOLINT(bugprone-empty-catch): after a fault, the reset frees it.
  }
}

int *reusePolicy(Pool &pool, cudaMemPoolAttr attr) {
  const size_t index = attr - cudaMemPoolReuseFollowEventDependencies;
  return index < pool.reusePolicies.size() ? &pool.reusePolicies[index] : nullptr;
}

uint64_t &byteCount(Pool &pool, cudaMemPoolAttr attr) {
  switch (attr) {
  case cudaMemPoolAttrReleaseThreshold:
    return pool.releaseThreshold;
  case cudaMemPoolAttrReservedMemCurrent:
  case cudaMemPoolAttrUsedMemCurrent:
    return pool.usedBytes;
  case cudaMemPoolAttrReservedMemHigh:
    return pool.mostReservedBytes;
  case cudaMemPoolAttrUsedMemHigh:
    return pool.mostUsedBytes;
  default:
    throw Refusal(cudaErrorInvalidValue);
  }
}

} // namespace

bool isBeingFreed(void *base) {
  const auto lock = lockPools();
  return pools().beingFreed.contains(base);
}

void returnToPool(void *base) {
  const auto lock = lockPools();
  if (const auto loan = pools().loans.extract(base))
    loan.mapped().pool->usedBytes -= loan.mapped().bytes;
}

void resetMemoryPools() {
  const auto lock = lockPools();
  pools().table.clear(currentOrdinal);
  pools().addDefault(currentOrdinal);
  std::erase_if(pools().loans,
                [](const auto &loan) { return loan.second.pool->ordinal == currentOrdinal; });
  std::erase_if(pools().beingFreed, [](const auto &each) { return each.second == currentOrdinal; });
}

void onMallocFromPoolAsync(void **devPtr, size_t size, cudaMemPool_t pool, cudaStream_t stream) {
  required(devPtr) = nullptr;
  usableDevice();
  const std::shared_ptr<Pool> source = pools().table.get(pool);
  if (const auto capture = size != 0 ? captureOf(stream) : nullptr) {
    const std::shared_ptr<GraphMemory> memory = GraphMemory::create(size);
    capture->add(AllocateStep{memory});
    *devPtr = memory->base;
    return;
  }
  Device &device = usableDevice(source->ordinal);
  void *base = allocateOnceFreesAreDone(device, *queueOf(stream), size);
  if (base != nullptr && !lend(source, base, size)) {
    device.release(base);
    throw Refusal(cudaErrorMemoryAllocation);
  }
  *devPtr = base;
}

void onMallocAsync(void **devPtr, size_t size, cudaStream_t stream) {
  cudaMemPool_t pool = nullptr;
  onDeviceGetMemPool(&pool, ordinalOf(stream));
  onMallocFromPoolAsync(devPtr, size, pool, stream);
}

void onFreeAsync(void *devPtr, cudaStream_t stream) {
  const std::shared_ptr<Queue> queue = queueOf(stream);
  if (devPtr == nullptr)
    return;
  const auto capture = captureOf(stream);
  if (const std::shared_ptr<GraphMemory> memory = GraphMemory::find(devPtr))
    return capture ? capture->add(FreeStep{memory}) : check(memory->giveUp());
  check(capture == nullptr);
  Device *owner = nullptr;
  {
    const auto lock = lockPools();
    const std::optional<OwnedAllocation> allocation = findAllocation(devPtr);
    checkMemory(allocation && allocation->base == devPtr && !allocation->isGlobal,
                {RefusedMemory::Use::Free, devPtr});
    check(allocation->kind == MemoryKind::Device, cudaErrorNotSupported);
    check(pools().beingFreed.emplace(devPtr, allocation->ordinal).second);
    owner = &deviceAt(allocation->ordinal);
  }
  returnToPool(devPtr);
  queue->call([=](std::optional<Fault> /*fault*/) { finishFree(*owner, devPtr); });
}

void onDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
  checkOrdinal(device);
  const auto lock = lockPools();
  required(pool) = pools().defaults[device];
}

void onDeviceGetMemPool(cudaMemPool_t *pool, int device) {
  checkOrdinal(device);
  const auto lock = lockPools();
  required(pool) = pools().current[device];
}

void onDeviceSetMemPool(int device, cudaMemPool_t pool) {
  checkOrdinal(device);
  const auto lock = lockPools();
  check(pools().table.get(pool)->ordinal == device);
  pools().current[device] = pool;
}

void onMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *props) {
  usableDevice();
  check(pool != nullptr && required(props).allocType == cudaMemAllocationTypePinned);
  if (props->handleTypes != cudaMemHandleTypeNone)
    refuseUnsupported("sharing between processes (IPC)");
  if (props->location.type > cudaMemLocationTypeDevice)
    refuseUnsupported("pools of host memory");
  check(props->location.type == cudaMemLocationTypeDevice && isOrdinal(props->location.id));
  *pool = pools().table.add(std::make_shared<Pool>(props->location.id, props->maxSize));
}

void onMemPoolDestroy(cudaMemPool_t pool) {
  const auto lock = lockPools();
  const int ordinal = pools().table.get(pool)->ordinal;
  check(pool != pools().defaults[ordinal]);
  pools().table.destroy(pool);
  if (pool == pools().current[ordinal])
    pools().current[ordinal] = pools().defaults[ordinal];
}

void onMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attr, void *value) {
  const auto lock = lockPools();
  const std::shared_ptr<Pool> found = pools().table.get(pool);
  if (const int *policy = reusePolicy(*found, attr))
    required(static_cast<int *>(value)) = *policy;
  else
    required(static_cast<uint64_t *>(value)) = byteCount(*found, attr);
}

void onMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attr, void *value) {
  const auto lock = lockPools();
  const std::shared_ptr<Pool> found = pools().table.get(pool);
  if (int *policy = reusePolicy(*found, attr)) {
    *policy = required(static_cast<int *>(value));
    return;
  }
  const uint64_t bytes = required(static_cast<uint64_t *>(value));
  // A high-water mark can only be started afresh.
  const bool isMark = attr == cudaMemPoolAttrUsedMemHigh || attr == cudaMemPoolAttrReservedMemHigh;
  check(isMark ? bytes == 0 : attr == cudaMemPoolAttrReleaseThreshold);
  byteCount(*found, attr) = isMark ? found->usedBytes : bytes;
}

void onMemPoolTrimTo(cudaMemPool_t pool, size_t /*minBytesToKeep*/) {
  usableDevice();
  pools().table.get(pool);
}

} // namespace crosslane::cuda
