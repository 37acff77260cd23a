// Prefetches and advice. A GPU follows a prefetch. Advice changes no result, so it is checked and
// then only kept, for the calls that read it back.
#include "api/cuda/ManagedMemory.h"

#include "api/cuda/Devices.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/Streams.h"
#include "support/HostMemory.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <span>

namespace crosslane::cuda {
namespace {

enum class Advice : uint8_t {
  ReadMostly,
  PreferredLocation,
  LastPrefetch,
  AccessedByHost,
  /// That of each further device follows.
  AccessedByDevice,
};
constexpr size_t adviceKinds = static_cast<size_t>(Advice::AccessedByDevice) + mostSelectedDevices;

/// The value of advice that was not given.
constexpr int none = cudaInvalidDeviceId;

struct Range {
  uintptr_t begin;
  uintptr_t end;
};

Range rangeOf(const void *start, size_t bytes) {
  const auto begin = reinterpret_cast<uintptr_t>(start);
  return {begin, begin + bytes};
}

/// For each kind of advice, a value at every address.
class AdviceMap {
public:
  void set(Advice advice, Range range, int value) {
    const std::scoped_lock lock(mutex);
    Steps &steps = stepsOf(advice);
    const int after = valueAt(steps, range.end);
    steps.erase(steps.lower_bound(range.begin), steps.upper_bound(range.end));
    if (valueAt(steps, range.begin) != value)
      steps[range.begin] = value;
    if (after != value)
      steps[range.end] = after;
  }

  /// `none` unless the whole range has one value.
  int get(Advice advice, Range range) {
    const std::scoped_lock lock(mutex);
    const Steps &steps = stepsOf(advice);
    const bool isUniform = steps.upper_bound(range.begin) == steps.lower_bound(range.end);
    return isUniform ? valueAt(steps, range.begin) : none;
  }

  void forget(Range range) {
    for (size_t kind = 0; kind < adviceKinds; ++kind)
      set(static_cast<Advice>(kind), range, none);
  }

private:
  /// The addresses at which the value changes, and to what.
  using Steps = std::map<uintptr_t, int>;

  static int valueAt(const Steps &steps, uintptr_t address) {
    const auto next = steps.upper_bound(address);
    return next == steps.begin() ? none : std::prev(next)->second;
  }

  Steps &stepsOf(Advice advice) { return kinds[static_cast<size_t>(advice)]; }

  std::mutex mutex;
  std::array<Steps, adviceKinds> kinds;
};

AdviceMap &adviceMap() { return immortal<AdviceMap>(); }

/// Managed memory, or the host's own where kernels can reach it.
Range migratableRange(const void *start, size_t bytes) {
  Device &device = usableDevice();
  check(bytes != 0);
  if (const std::optional<OwnedAllocation> allocation = findAllocation(start))
    check(allocation->kind == MemoryKind::Managed && allocation->contains(start, bytes));
  else
    check(device.traits().sharesHostMemory && isAccessible(start, bytes, Touch::Read));
  return rangeOf(start, bytes);
}

int checkedLocation(int device, cudaError_t refusal = cudaErrorInvalidValue) {
  check(isOrdinal(device) || device == cudaCpuDeviceId, refusal);
  return device;
}

int deviceNumberOf(cudaMemLocation location) {
  if (location.type == cudaMemLocationTypeDevice)
    return location.id;
  checkRange(location.type, cudaMemLocationTypeHost, cudaMemLocationTypeHostNumaCurrent);
  return cudaCpuDeviceId;
}

Advice accessedBy(int device) {
  return checkedLocation(device) == cudaCpuDeviceId
             ? Advice::AccessedByHost
             : static_cast<Advice>(static_cast<int>(Advice::AccessedByDevice) + device);
}

void listAccessors(Range range, std::span<int> devices) {
  std::vector accessors = {adviceMap().get(Advice::AccessedByHost, range)};
  for (int ordinal = 0; ordinal < deviceCount(); ++ordinal)
    accessors.push_back(adviceMap().get(accessedBy(ordinal), range));
  std::ranges::sort(accessors, std::greater());
  std::ranges::fill(devices, none);
  std::copy_n(accessors.begin(), std::min(accessors.size(), devices.size()), devices.begin());
}

} // namespace

void forgetAdvice(const Allocation &allocation) {
  if (allocation.kind == MemoryKind::Managed)
    adviceMap().forget(rangeOf(allocation.base, allocation.size));
}

void resetAdvice() { adviceMap().forget({0, UINTPTR_MAX}); }

void onMemPrefetchAsync(const void *devPtr, size_t count, int device, cudaStream_t stream) {
  const std::shared_ptr<Queue> queue = queueOf(stream);
  const Range range = migratableRange(devPtr, count);
  adviceMap().set(Advice::LastPrefetch, range, checkedLocation(device, cudaErrorInvalidDevice));
  // It is a hint, which a queue can only follow towards its own device.
  if (device == cudaCpuDeviceId || device == ordinalOf(stream))
    queue->migrate(devPtr, count, device == cudaCpuDeviceId);
}

void onMemPrefetchAsync_v2(const void *devPtr, size_t count, cudaMemLocation location,
                           unsigned flags, cudaStream_t stream) {
  check(flags == 0);
  onMemPrefetchAsync(devPtr, count, deviceNumberOf(location), stream);
}

void onMemAdvise(const void *devPtr, size_t count, cudaMemoryAdvise advice, int device) {
  const Range range = migratableRange(devPtr, count);
  switch (static_cast<int>(advice)) {
  case cudaMemAdviseSetReadMostly:
    return adviceMap().set(Advice::ReadMostly, range, 1);
  case cudaMemAdviseUnsetReadMostly:
    return adviceMap().set(Advice::ReadMostly, range, none);
  case cudaMemAdviseSetPreferredLocation:
    return adviceMap().set(Advice::PreferredLocation, range, checkedLocation(device));
  case cudaMemAdviseUnsetPreferredLocation:
    return adviceMap().set(Advice::PreferredLocation, range, none);
  case cudaMemAdviseSetAccessedBy:
    return adviceMap().set(accessedBy(device), range, device);
  case cudaMemAdviseUnsetAccessedBy:
    return adviceMap().set(accessedBy(device), range, none);
  case hipMemAdviseSetCoarseGrain:
  case hipMemAdviseUnsetCoarseGrain:
    return check(calledAsHip()); // They allow less coherence than there always is.
  default:
    throw Refusal(cudaErrorInvalidValue);
  }
}

void onMemAdvise_v2(const void *devPtr, size_t count, cudaMemoryAdvise advice,
                    cudaMemLocation location) {
  onMemAdvise(devPtr, count, advice, deviceNumberOf(location));
}

void onMemRangeGetAttribute(void *data, size_t dataSize, cudaMemRangeAttribute attribute,
                            const void *devPtr, size_t count) {
  const Range range = migratableRange(devPtr, count);
  check(data != nullptr && dataSize != 0 && dataSize % sizeof(int) == 0);
  const std::span values(static_cast<int *>(data), dataSize / sizeof(int));
  check(values.size() == 1 || attribute == cudaMemRangeAttributeAccessedBy);
  switch (attribute) {
  case cudaMemRangeAttributeReadMostly:
    values[0] = adviceMap().get(Advice::ReadMostly, range) == none ? 0 : 1;
    return;
  case cudaMemRangeAttributePreferredLocation:
    values[0] = adviceMap().get(Advice::PreferredLocation, range);
    return;
  case cudaMemRangeAttributeLastPrefetchLocation:
    values[0] = adviceMap().get(Advice::LastPrefetch, range);
    return;
  case cudaMemRangeAttributeAccessedBy:
    listAccessors(range, values);
    return;
  }
  throw Refusal(cudaErrorInvalidValue);
}

void onMemRangeGetAttributes(void **data, size_t *dataSizes, cudaMemRangeAttribute *attributes,
                             size_t numAttributes, const void *devPtr, size_t count) {
  check(data != nullptr && dataSizes != nullptr && attributes != nullptr && numAttributes != 0);
  for (size_t index = 0; index < numAttributes; ++index)
    onMemRangeGetAttribute(data[index], dataSizes[index], attributes[index], devPtr, count);
}

/// It narrows who may touch the memory while kernels run. Here everybody always may.
void onStreamAttachMemAsync(cudaStream_t stream, void *devPtr, size_t length, unsigned flags) {
  queueOf(stream);
  check(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle);
  migratableRange(devPtr, std::max<size_t>(length, 1));
}

} // namespace crosslane::cuda
