#include "api/opencl/base/HandlePool.h"

#include <utility>

namespace crosslane::opencl {

HandleSlot *HandlePool::takeOldestVacant() {
  --vacantCount;
  return std::exchange(oldestVacant, oldestVacant->nextVacant);
}

HandleSlot *HandlePool::takeUnused() {
  if (unusedInLastChunk == 0) {
    chunks.at(chunkCount) = new HandleSlot[slotsOf(chunkCount)]();
    unusedInLastChunk = slotsOf(chunkCount++);
  }
  HandleSlot *slot = chunks[chunkCount - 1] + --unusedInLastChunk;
  slot->dispatch = &dispatchTable;
  return slot;
}

HandleSlot *HandlePool::occupy(Object &object, cl_int kind) {
  const std::scoped_lock lock(mutex);
  HandleSlot *slot = vacantCount > quarantine ? takeOldestVacant() : takeUnused();
  slot->kind.store(kind, std::memory_order_relaxed);
  slot->object.store(&object, std::memory_order_release);
  return slot;
}

void HandlePool::vacate(HandleSlot &slot) {
  const std::scoped_lock lock(mutex);
  slot.object.store(nullptr, std::memory_order_relaxed);
  ++slot.generation;
  (vacantCount++ == 0 ? oldestVacant : newestVacant->nextVacant) = &slot;
  newestVacant = &slot;
}

const HandleSlot *HandlePool::find(const void *handle) const {
  for (size_t chunk = 0; const HandleSlot *first = chunks[chunk]; ++chunk) {
    const size_t offset = reinterpret_cast<uintptr_t>(handle) - reinterpret_cast<uintptr_t>(first);
    if (offset < slotsOf(chunk) * sizeof(HandleSlot) && offset % sizeof(HandleSlot) == 0)
      return static_cast<const HandleSlot *>(handle);
  }
  return nullptr;
}

} // namespace crosslane::opencl
