#pragma once

#include "runtime/Device.h"
#include "tools/check/Checker.h"

namespace crosslane::cpu {
class CpuModule;
}

namespace crosslane::check {

/// One device's memory. Its methods need the turn, and those that Device has too mean the same.
class CheckedMemory {
public:
  CheckedMemory(Device &inner, bool mapsBuffers) : mapsBuffers(mapsBuffers), inner(inner) {}

  /// This one comes before any lock is taken.
  void checkUsable() { inner.checkUsable(); }
  void *allocate(MemoryKind kind, size_t bytes, uint32_t flags, const HostStack &stack);
  void release(void *base, const HostStack &stack);
  std::optional<Allocation> findAllocation(const void *address);
  MemoryUsage usage();
  void clear(const HostStack &stack);

  /// For a kernel. Null if the heap is full.
  Region *allocateOnHeap(size_t bytes, const Deed &birth);
  void releaseOnHeap(Region &region, const Deed &deed);

  /// As Regions::find, but it adopts variables and registered memory as it meets them.
  Region *findRegion(uintptr_t address);
  void addModule(const std::shared_ptr<Module> &module);
  /// Whether a module's own constants, such as its tables of virtual functions, lie there.
  bool isModuleData(uintptr_t address);

  /// Those of the last kernel that was launched, or else of the API.
  [[nodiscard]] const Vocabulary &words() const;

  /// Whether the API lets the host use any buffer directly, and kernels any host memory.
  const bool mapsBuffers;
  std::atomic<const Vocabulary *> lastWords = nullptr;
  std::atomic<size_t> heapCapacity = 0;

private:
  Checker &checker = Checker::instance();
  Device &inner;
  std::vector<std::weak_ptr<cpu::CpuModule>> modules;
  size_t heapBytes = 0;
};

} // namespace crosslane::check
