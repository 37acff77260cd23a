// Choosing, configuring and resetting devices.
#include "api/cuda/Devices.h"

#include "api/cuda/Arrays.h"
#include "api/cuda/Events.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/ManagedMemory.h"
#include "api/cuda/MemoryPools.h"
#include "api/cuda/Registry.h"
#include "api/cuda/Streams.h"
#include "api/cuda/Textures.h"
#include "api/cuda/graphs/Capture.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <span>
#include <utility>

namespace crosslane::cuda {
namespace {

/// Hints to a GPU's hardware. They change no result, so they are only kept for reading back.
struct Hints {
  unsigned flags = cudaDeviceMapHost;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  cudaSharedMemConfig banks = cudaSharedMemBankSizeFourByte;
  size_t syncDepth = 2;
  size_t pendingLaunches = 2048;
  size_t fetchBytes = 64;
  size_t persistingCacheBytes = 0;
};

class DeviceHints {
public:
  template <typename Value> Value get(Value Hints::*hint) {
    const std::scoped_lock lock(mutex);
    return hints.*hint;
  }

  template <typename Value> void set(Value Hints::*hint, Value value) {
    const std::scoped_lock lock(mutex);
    hints.*hint = value;
  }

  void reset() {
    const std::scoped_lock lock(mutex);
    hints = {};
  }

private:
  std::mutex mutex;
  Hints hints;
};

DeviceHints &hints() {
  usableDevice();
  return immortal<ForEachDevice<DeviceHints>>()[currentOrdinal];
}

/// A limit is the device's own, unless it is a hint.
struct LimitRow {
  cudaLimit name;
  Limit limit;
  size_t Hints::*hint;
};

constexpr auto limitTable = std::to_array<LimitRow>({
    {.name = cudaLimitStackSize, .limit = Limit::StackBytes},
    {.name = cudaLimitPrintfFifoSize, .limit = Limit::PrintBufferBytes},
    {.name = cudaLimitMallocHeapSize, .limit = Limit::HeapBytes},
    {.name = cudaLimitDevRuntimeSyncDepth, .hint = &Hints::syncDepth},
    {.name = cudaLimitDevRuntimePendingLaunchCount, .hint = &Hints::pendingLaunches},
    {.name = cudaLimitMaxL2FetchGranularity, .hint = &Hints::fetchBytes},
    {.name = cudaLimitPersistingL2CacheSize, .hint = &Hints::persistingCacheBytes},
});

const LimitRow &findLimit(cudaLimit name) {
  const auto *row = std::ranges::find(limitTable, name, &LimitRow::name);
  check(row != limitTable.end(), calledAsHip() ? cudaErrorUnsupportedLimit : cudaErrorInvalidValue);
  return *row;
}

} // namespace

std::optional<OwnedAllocation> findAllocation(const void *address) {
  usableDevice();
  for (int ordinal = 0; ordinal < deviceCount(); ++ordinal)
    if (const std::optional<Allocation> found = deviceAt(ordinal).findAllocation(address))
      return OwnedAllocation{*found, ordinal};
  return std::nullopt;
}

void onInit(unsigned flags) {
  check(flags == 0);
  selectedDevice();
}

void onInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  checkOrdinal(device);
  checkFlags(flags, cudaInitDeviceFlagsAreValid);
  const OnDevice scope(device);
  if (flags != 0)
    onSetDeviceFlags(deviceFlags);
}

void onGetDeviceCount(int *count) {
  required(count) = 0; // What the caller is left with if the device cannot be opened.
  *count = deviceCount();
}

void onDeviceGet(hipDevice_t *device, int ordinal) {
  checkOrdinal(ordinal);
  required(device) = ordinal;
}

void onGetDevice(int *device) { onDeviceGet(device, currentOrdinal); }

void onSetDevice(int device) {
  checkOrdinal(device);
  currentOrdinal = device;
}

void onSetValidDevices(int *devices, int count) {
  check(count == 0 || (count > 0 && devices != nullptr));
  std::ranges::for_each(std::span(devices, count), checkOrdinal);
}

void onChooseDevice(int *device, const cudaDeviceProp *prop) {
  check(prop != nullptr);
  onGetDevice(device);
}

void onDeviceSynchronize() {
  Device &device = usableDevice();
  refuseIfCapturing(/*isLegacyStream=*/false);
  device.synchronize();
}

void onDeviceReset() {
  deviceAt(currentOrdinal).reset();
  resetCaptures();
  resetGraphMemory();
  resetLaunches();
  resetTextures();
  resetArrays();
  resetStreams();
  resetEvents();
  resetMemoryPools();
  if (deviceCount() == 1) // Advice outlives the reset of one device among several.
    resetAdvice();
  resetRegistry();
  hints().reset();
}

void onGetDeviceFlags(unsigned *flags) { required(flags) = hints().get(&Hints::flags); }

void onSetDeviceFlags(unsigned flags) {
  checkFlags(flags, cudaDeviceMask);
  check(std::popcount(flags & cudaDeviceScheduleMask) <= 1);
  hints().set(&Hints::flags, flags | cudaDeviceMapHost);
}

void onDeviceGetLimit(size_t *value, cudaLimit limit) {
  const LimitRow &row = findLimit(limit);
  required(value) = row.hint != nullptr ? hints().get(row.hint) : usableDevice().limit(row.limit);
}

void onDeviceSetLimit(cudaLimit limit, size_t value) {
  const LimitRow &row = findLimit(limit);
  if (row.hint != nullptr)
    hints().set(row.hint, value);
  else
    usableDevice().setLimit(row.limit, value);
}

void onDeviceGetCacheConfig(cudaFuncCache *config) {
  required(config) = hints().get(&Hints::cache);
}

void onDeviceSetCacheConfig(cudaFuncCache config) {
  checkRange(config, cudaFuncCachePreferNone, cudaFuncCachePreferEqual);
  hints().set(&Hints::cache, config);
}

void onDeviceGetSharedMemConfig(cudaSharedMemConfig *config) {
  required(config) = hints().get(&Hints::banks);
}

void onDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  checkRange(config, cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeEightByte);
  hints().set(&Hints::banks, std::max(config, cudaSharedMemBankSizeFourByte));
}

void onCtxResetPersistingL2Cache() { usableDevice(); }

// Kernels are never given another device's memory, so programs copy it.

void onDeviceCanAccessPeer(int *canAccess, int device, int peerDevice) {
  checkOrdinal(device);
  checkOrdinal(peerDevice);
  required(canAccess) = 0;
}

void onDeviceEnablePeerAccess(int peerDevice, unsigned /*flags*/) {
  checkOrdinal(peerDevice);
  throw Refusal(cudaErrorPeerAccessUnsupported);
}

void onDeviceDisablePeerAccess(int peerDevice) {
  checkOrdinal(peerDevice);
  throw Refusal(cudaErrorPeerAccessNotEnabled);
}

void onDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr /*attr*/, int srcDevice, int dstDevice) {
  check(isOrdinal(srcDevice) && isOrdinal(dstDevice) && srcDevice != dstDevice,
        cudaErrorInvalidDevice);
  required(value) = 0;
}

void onRuntimeGetVersion(int *version) {
  required(version) = calledAsHip() ? HIP_VERSION : CUDART_VERSION;
}

void onDriverGetVersion(int *version) { onRuntimeGetVersion(version); }

// The checker must see every write, and so must not have libraries compute behind its back.
void onCrosslaneHostMayCompute(int *isAllowed) {
  required(isAllowed) = usableDevice().traits().sharesHostMemory && !activeMonitor() ? 1 : 0;
}

// These mark a range for an attached profiler. Without one, the vendors' succeed too.
void onProfilerStart() { usableDevice(); }
void onProfilerStop() { usableDevice(); }

void onThreadSynchronize() { onDeviceSynchronize(); }
void onThreadExit() { onDeviceReset(); }
void onThreadGetLimit(size_t *value, cudaLimit limit) { onDeviceGetLimit(value, limit); }
void onThreadSetLimit(cudaLimit limit, size_t value) { onDeviceSetLimit(limit, value); }
void onThreadGetCacheConfig(cudaFuncCache *config) { onDeviceGetCacheConfig(config); }
void onThreadSetCacheConfig(cudaFuncCache config) { onDeviceSetCacheConfig(config); }

} // namespace crosslane::cuda
