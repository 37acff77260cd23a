#pragma once

#include "device/cpu/memory/FreeList.h"
#include "device/cpu/memory/Mapping.h"

#include <mutex>
#include <unordered_map>

namespace crosslane::cpu {

/// What kernels' `malloc` and `free` draw on.
class DeviceHeap {
public:
  static constexpr size_t defaultCapacity = size_t{8} << 20;

  /// Null when the heap is full.
  void *allocate(size_t bytes) noexcept;
  /// False if the pointer is neither null nor a live allocation.
  bool release(void *start);

  size_t capacity();
  /// Throws InvalidValue while kernels hold memory.
  void setCapacity(size_t bytes);
  /// Frees everything and restores the default capacity.
  void clear();

private:
  void startAfresh(size_t bytes);

  std::mutex mutex;
  size_t capacityBytes = defaultCapacity;
  /// Mapped on first use.
  Mapping memory;
  FreeList freeList;
  std::unordered_map<void *, size_t> sizes;
};

} // namespace crosslane::cpu
