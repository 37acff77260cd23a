#include "device/cpu/memory/DeviceMemory.h"

#include "runtime/Error.h"

namespace crosslane::cpu {
namespace {

bool isFromArena(const Allocation &allocation) {
  return allocation.kind != MemoryKind::Registered && !allocation.isGlobal;
}

} // namespace

void *DeviceMemory::allocate(MemoryKind kind, size_t bytes, uint32_t flags) {
  require(kind != MemoryKind::Registered, Fault::InvalidValue, "cannot allocate that kind");
  if (bytes == 0)
    return nullptr;
  const std::scoped_lock lock(mutex);
  std::byte *base = arena.allocate(bytes);
  allocations.insert_or_assign(base, Allocation{base, bytes, kind, flags});
  return base;
}

void DeviceMemory::release(void *base) {
  const std::scoped_lock lock(mutex);
  const auto found = allocations.find(base);
  require(found != allocations.end() && isFromArena(found->second), Fault::InvalidValue,
          "the pointer is not the start of an allocation");
  arena.release(found->second.base);
  allocations.erase(found);
}

void DeviceMemory::registerMemory(void *base, size_t bytes, uint32_t flags) {
  require(base != nullptr && bytes != 0 && bytes <= UINTPTR_MAX - reinterpret_cast<uintptr_t>(base),
          Fault::InvalidValue, "the range is empty or invalid");
  const Allocation range{static_cast<std::byte *>(base), bytes, MemoryKind::Registered, flags};
  const std::scoped_lock lock(mutex);
  const auto after = allocations.lower_bound(range.base + bytes);
  if (after != allocations.begin()) {
    const Allocation &nearest = std::prev(after)->second;
    require(nearest.base + nearest.size <= range.base, Fault::AlreadyRegistered,
            "the range overlaps memory that the device already knows");
  }
  allocations.emplace(base, range);
}

void DeviceMemory::unregisterMemory(void *base) {
  const std::scoped_lock lock(mutex);
  const auto found = allocations.find(base);
  require(found != allocations.end() && found->second.kind == MemoryKind::Registered,
          Fault::NotRegistered, "the pointer is not the start of registered memory");
  allocations.erase(found);
}

std::optional<Allocation> DeviceMemory::find(const void *address) {
  const std::scoped_lock lock(mutex);
  const auto after = allocations.upper_bound(address);
  if (after == allocations.begin() || !std::prev(after)->second.contains(address, 1))
    return std::nullopt;
  return std::prev(after)->second;
}

MemoryUsage DeviceMemory::usage() {
  const std::scoped_lock lock(mutex);
  return arena.usage();
}

void DeviceMemory::addGlobal(const Allocation &global) {
  const std::scoped_lock lock(mutex);
  allocations.insert_or_assign(global.base, global);
}

void DeviceMemory::removeGlobal(const Allocation &global) {
  const std::scoped_lock lock(mutex);
  allocations.erase(global.base);
}

void DeviceMemory::clear() {
  const std::scoped_lock lock(mutex);
  std::erase_if(allocations, [](const auto &entry) { return !entry.second.isGlobal; });
  arena = Arena();
}

} // namespace crosslane::cpu
