#include "device/AllocationTable.h"

#include "runtime/Error.h"

namespace crosslane {

Allocation AllocationTable::addRegistered(void *base, size_t bytes, uint32_t flags) {
  require(base != nullptr && bytes != 0 && bytes <= UINTPTR_MAX - reinterpret_cast<uintptr_t>(base),
          Fault::InvalidValue, "the range is empty or invalid");
  const Allocation range{static_cast<std::byte *>(base), bytes, MemoryKind::Registered, flags};
  if (const auto after = all.lower_bound(range.base + bytes); after != all.begin()) {
    const Allocation &nearest = std::prev(after)->second;
    require(nearest.base + nearest.size <= range.base, Fault::AlreadyRegistered,
            "the range overlaps memory that the device already knows");
  }
  add(range);
  return range;
}

Allocation AllocationTable::takeAllocated(const void *base) {
  const auto found = all.find(base);
  require(found != all.end() && found->second.kind != MemoryKind::Registered &&
              !found->second.isGlobal,
          Fault::InvalidValue, "the pointer is not the start of an allocation");
  return all.extract(found).mapped();
}

Allocation AllocationTable::takeRegistered(const void *base) {
  const auto found = all.find(base);
  require(found != all.end() && found->second.kind == MemoryKind::Registered, Fault::NotRegistered,
          "the pointer is not the start of registered memory");
  return all.extract(found).mapped();
}

std::optional<Allocation> AllocationTable::find(const void *address) const {
  const auto after = all.upper_bound(address);
  if (after == all.begin() || !std::prev(after)->second.contains(address, 1))
    return std::nullopt;
  return std::prev(after)->second;
}

void AllocationTable::keepOnlyGlobals() {
  std::erase_if(all, [](const auto &entry) { return !entry.second.isGlobal; });
}

} // namespace crosslane
