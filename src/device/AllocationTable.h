#pragma once

#include "runtime/Memory.h"

#include <map>
#include <optional>

namespace crosslane {

/// The memory that a device knows of, by address. It has no lock.
class AllocationTable {
public:
  void add(const Allocation &allocation) { all.insert_or_assign(allocation.base, allocation); }
  void remove(const void *base) { all.erase(base); }
  /// Throws InvalidValue or AlreadyRegistered, as Device::registerMemory does.
  Allocation addRegistered(void *base, size_t bytes, uint32_t flags);

  /// Each removes one, and throws as Device::release or Device::unregisterMemory does.
  Allocation takeAllocated(const void *base);
  Allocation takeRegistered(const void *base);

  [[nodiscard]] std::optional<Allocation> find(const void *address) const;
  void keepOnlyGlobals();

private:
  std::map<const void *, Allocation> all;
};

} // namespace crosslane
