#pragma once

#include "device/cpu/memory/FreeList.h"
#include "device/cpu/memory/Mapping.h"

namespace crosslane::check {

/// Address space whose memory is mapped twice. The program knows the first view, which can be
/// closed to the host. The checker goes through the second, so it never faults.
///
/// Each piece has a gap at least its own size on either side, so that a pointer which has strayed
/// is still nearest to where it came from.
class Arena {
public:
  /// Pieces are multiples of the granule. It takes no address space until the first.
  Arena(size_t granule, size_t leastGap, cpu::Access hostAccess)
      : granule(granule), leastGap(leastGap), hostAccess(hostAccess) {}

  /// 0 if it is full.
  uintptr_t take(size_t bytes);
  /// Gives the system the memory back, and closes it to the host.
  void discard(uintptr_t start, size_t bytes);
  /// Lets a discarded piece be taken again.
  void give(uintptr_t start, size_t bytes);

  /// For the pages that the range touches. False if the system refuses.
  bool setHostAccess(uintptr_t begin, uintptr_t end, cpu::Access access);

  [[nodiscard]] bool contains(uintptr_t address) const {
    return view.contains(reinterpret_cast<void *>(address));
  }
  [[nodiscard]] uintptr_t toStorage() const { return storage.data() - view.data(); }

private:
  void reserve();
  [[nodiscard]] size_t gapFor(size_t bytes) const;

  const size_t granule;
  const size_t leastGap;
  const cpu::Access hostAccess;
  cpu::Mapping view;
  cpu::Mapping storage;
  cpu::FreeList freeList;
};

/// Whether the host has touched the page through the program's view. True if that is unknown.
bool wasTouchedByHost(uintptr_t page);

} // namespace crosslane::check
