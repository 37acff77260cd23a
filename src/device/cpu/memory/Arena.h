#pragma once

#include "device/cpu/memory/FreeList.h"
#include "device/cpu/memory/Mapping.h"
#include "runtime/Memory.h"

namespace crosslane::cpu {

/// Where a device's allocations live: one reservation of address space, far from the host's heap.
///
///   | guard | slack, buffer, padding, buffer, padding, ..., slack | not yet accessible | guard |
///
/// As on a GPU, a small overrun is harmless and a wild index faults. Freed memory is kept for
/// reuse, up to a bound. The caller serialises all calls.
class Arena {
public:
  /// Throws OutOfMemory rather than promise memory that the machine does not have.
  std::byte *allocate(size_t bytes);
  void release(std::byte *start);
  MemoryUsage usage();

private:
  void reserve();
  [[nodiscard]] size_t extentFor(size_t bytes) const;
  bool canAfford(size_t bytes);
  void makeAccessible(size_t end);
  void discardIdlePages();

  Mapping reservation;
  FreeList freeList;
  /// The size of each allocation with its padding, by offset.
  std::map<size_t, size_t> extents;
  size_t accessibleBytes = 0;
  /// The end of the highest allocation so far.
  size_t highWater = 0;
  size_t usedBytes = 0;
  /// An estimate of the freed memory that the system has not been given back.
  size_t idleBytes = 0;
  /// The most memory that was seen to be available; 0 until it is measured.
  size_t budget = 0;
};

} // namespace crosslane::cpu
