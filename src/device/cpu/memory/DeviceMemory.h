#pragma once

#include "device/AllocationTable.h"
#include "device/cpu/memory/Arena.h"

#include <mutex>

namespace crosslane::cpu {

/// All the memory that a device knows of. The methods that Device also has mean the same here.
class DeviceMemory {
public:
  void *allocate(MemoryKind kind, size_t bytes, uint32_t flags);
  void release(void *base);
  void registerMemory(void *base, size_t bytes, uint32_t flags);
  void unregisterMemory(void *base);
  std::optional<Allocation> find(const void *address);
  MemoryUsage usage();

  void addGlobal(const Allocation &global);
  void removeGlobal(const Allocation &global);

  /// Releases or unregisters all but the globals.
  void clear();

private:
  std::mutex mutex;
  Arena arena;
  AllocationTable allocations;
};

} // namespace crosslane::cpu
