#include "api/metal/resources/Resource.h"

#include "api/metal/base/Boundary.h"
#include "api/metal/base/Limits.h"
#include "runtime/Memory.h"

namespace crosslane::metal {

bool Resource::join(Heap &owner) {
  const size_t share = roundUp(allocatedBytes(), allocationAlignment);
  size_t used = owner.usedBytes;
  do {
    if (share > owner.bytes - used)
      return false;
  } while (!owner.usedBytes.compare_exchange_weak(used, used + share));
  heap = &owner;
  heapBytes = share;
  return true;
}

void Resource::makeAliasable() {
  if (heap)
    heap->usedBytes -= heapBytes.exchange(0);
}

} // namespace crosslane::metal

using namespace crosslane::metal;

size_t cmtlResourceOptions(const void *resource) {
  return with<Resource>(resource, &Resource::options);
}

size_t cmtlResourceAllocatedSize(const void *resource) {
  return with<Resource>(resource, &Resource::allocatedBytes);
}

CmtlHeap *cmtlResourceHeap(const void *resource) {
  return with<Resource>(resource, [](Resource &self) { return Handle{self.heap.get()}; });
}

void cmtlResourceMakeAliasable(void *resource) {
  with<Resource>(resource, &Resource::makeAliasable);
}

bool cmtlResourceIsAliasable(const void *resource) {
  return with<Resource>(resource, &Resource::isAliasable);
}
