#include "tools/check/host/CheckedMemory.h"

#include "device/cpu/CpuModule.h"
#include "tools/check/report/Wording.h"

namespace crosslane::check {
namespace {

using Home = Regions::Home;

Space spaceOf(MemoryKind kind) {
  return kind == MemoryKind::Device    ? Space::Global
         : kind == MemoryKind::Managed ? Space::Managed
                                       : Space::Pinned;
}

size_t heapBytesFor(size_t bytes) { return cpu::roundUp(std::max<size_t>(bytes, 1), 16); }

} // namespace

void *CheckedMemory::allocate(MemoryKind kind, size_t bytes, uint32_t flags,
                              const HostStack &stack) {
  require(kind != MemoryKind::Registered, Fault::InvalidValue, "cannot allocate that kind");
  if (bytes == 0)
    return nullptr;
  require(bytes <= usage().freeBytes, Fault::OutOfMemory,
          "the machine does not have that much memory free");
  const Home home = kind == MemoryKind::Device && !mapsBuffers ? Home::Device : Home::Host;
  Region *region = checker.regions.allocate(home, spaceOf(kind), bytes, {&stack});
  require(region != nullptr, Fault::OutOfMemory, "out of address space");
  region->owner = this;
  region->kind = kind;
  region->flags = flags;
  return reinterpret_cast<void *>(region->base);
}

void CheckedMemory::release(void *base, const HostStack &stack) {
  const std::optional<Allocation> allocation = findAllocation(base);
  Region *region = checker.regions.find(reinterpret_cast<uintptr_t>(base));
  require(allocation && allocation->base == base && region && region->owner == this,
          Fault::InvalidValue, "the pointer is not the start of an allocation");
  checker.regions.release(*region, {&stack});
}

std::optional<Allocation> CheckedMemory::findAllocation(const void *address) {
  const Region *region = checker.regions.find(reinterpret_cast<uintptr_t>(address));
  if (!region || region->owner != this)
    return inner.findAllocation(address);
  const Allocation allocation{reinterpret_cast<std::byte *>(region->base), region->bytes,
                              region->kind, region->flags};
  if (region->isFreed || checker.regions.isOnHeap(*region) || !allocation.contains(address, 1))
    return std::nullopt;
  return allocation;
}

MemoryUsage CheckedMemory::usage() {
  MemoryUsage usage = inner.memoryUsage();
  usage.freeBytes -= std::min(usage.freeBytes, checker.regions.liveBytes());
  return usage;
}

void CheckedMemory::clear(const HostStack &stack) {
  for (Region *region : checker.regions.live())
    if (region->owner == this)
      checker.regions.release(*region, {&stack});
  heapBytes = 0;
}

Region *CheckedMemory::allocateOnHeap(size_t bytes, const Deed &birth) {
  if (bytes > heapCapacity || heapBytes + heapBytesFor(bytes) > heapCapacity)
    return nullptr;
  Region *region = checker.regions.allocate(Home::DeviceHeap, Space::Global, bytes, birth);
  if (region) {
    region->owner = this;
    heapBytes += heapBytesFor(bytes);
  }
  return region;
}

void CheckedMemory::releaseOnHeap(Region &region, const Deed &deed) {
  heapBytes -= heapBytesFor(region.bytes);
  checker.regions.release(region, deed);
}

Region *CheckedMemory::findRegion(uintptr_t address) {
  if (Region *region = checker.regions.find(address))
    return region;
  const std::optional<Allocation> other = inner.findAllocation(reinterpret_cast<void *>(address));
  return other ? &checker.regions.adopt(reinterpret_cast<uintptr_t>(other->base), other->size,
                                        spaceOf(other->kind))
               : nullptr;
}

void CheckedMemory::addModule(const std::shared_ptr<Module> &module) {
  std::erase_if(modules, [](const auto &known) { return known.expired(); });
  modules.push_back(std::static_pointer_cast<cpu::CpuModule>(module));
}

bool CheckedMemory::isModuleData(uintptr_t address) {
  return std::ranges::any_of(modules, [&](const auto &known) {
    const std::shared_ptr<cpu::CpuModule> module = known.lock();
    return module && module->holdsData(reinterpret_cast<void *>(address));
  });
}

const Vocabulary &CheckedMemory::words() const {
  const Vocabulary *last = lastWords;
  return last ? *last : Vocabulary::of(mapsBuffers ? "opencl" : "cuda");
}

} // namespace crosslane::check
