#pragma once

#include "tools/check/memory/Arena.h"
#include "tools/check/memory/Memory.h"

#include <deque>
#include <map>

namespace crosslane::check {

/// Every region of the process, by address. A freed one stays known for long, and its addresses
/// unused, so that a stale pointer never meets a new allocation.
class Regions {
public:
  enum class Home : uint8_t { Device, Host, DeviceHeap };

  /// Null if there is no room.
  Region *allocate(Home home, Space space, size_t bytes, const Deed &birth);
  void release(Region &region, const Deed &deed);

  /// A region for memory that is someone else's, such as a module's variable. All of it is set.
  Region &adopt(uintptr_t base, size_t bytes, Space space);
  /// They may be gone by the next command.
  void forgetAdopted() { adopted.clear(); }

  /// The region that holds the address, or an allocated one that ends there. It may be freed.
  [[nodiscard]] Region *find(uintptr_t address) const;
  /// For an address between allocations; otherwise null.
  [[nodiscard]] Region *nearest(uintptr_t address) const;
  [[nodiscard]] bool isOnHeap(const Region &region) const { return region.arena == &heap; }

  /// Those that are allocated and not freed.
  [[nodiscard]] std::vector<Region *> live() const;
  [[nodiscard]] size_t liveBytes() const { return usedBytes; }

private:
  using Map = std::map<uintptr_t, std::shared_ptr<Region>>;

  static constexpr size_t leastGap = size_t{256} << 10;

  void forgetOldestFreed();

  Arena device{cpu::pageBytes, leastGap, cpu::Access::None};
  Arena host{cpu::pageBytes, leastGap, cpu::Access::ReadWrite};
  Arena heap{16, 32, cpu::Access::None};
  Map allocated;
  Map adopted;
  std::deque<uintptr_t> freed;
  size_t usedBytes = 0;
};

/// The host sets memory unseen, so a page that it has touched counts as set. `stamp` changes
/// whenever the host may have run.
void noteHostWrites(Region &region, uintptr_t address, size_t bytes, uint64_t stamp);

} // namespace crosslane::check
