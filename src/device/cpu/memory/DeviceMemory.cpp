#include "device/cpu/memory/DeviceMemory.h"

#include "runtime/Error.h"

namespace crosslane::cpu {

void *DeviceMemory::allocate(MemoryKind kind, size_t bytes, uint32_t flags) {
  require(kind != MemoryKind::Registered, Fault::InvalidValue, "cannot allocate that kind");
  if (bytes == 0)
    return nullptr;
  const std::scoped_lock lock(mutex);
  std::byte *base = arena.allocate(bytes);
  allocations.add({base, bytes, kind, flags});
  return base;
}

void DeviceMemory::release(void *base) {
  const std::scoped_lock lock(mutex);
  arena.release(allocations.takeAllocated(base).base);
}

void DeviceMemory::registerMemory(void *base, size_t bytes, uint32_t flags) {
  const std::scoped_lock lock(mutex);
  allocations.addRegistered(base, bytes, flags);
}

void DeviceMemory::unregisterMemory(void *base) {
  const std::scoped_lock lock(mutex);
  allocations.takeRegistered(base);
}

std::optional<Allocation> DeviceMemory::find(const void *address) {
  const std::scoped_lock lock(mutex);
  return allocations.find(address);
}

MemoryUsage DeviceMemory::usage() {
  const std::scoped_lock lock(mutex);
  return arena.usage();
}

void DeviceMemory::addGlobal(const Allocation &global) {
  const std::scoped_lock lock(mutex);
  allocations.add(global);
}

void DeviceMemory::removeGlobal(const Allocation &global) {
  const std::scoped_lock lock(mutex);
  allocations.remove(global.base);
}

void DeviceMemory::clear() {
  const std::scoped_lock lock(mutex);
  allocations.keepOnlyGlobals();
  arena = Arena();
}

} // namespace crosslane::cpu
