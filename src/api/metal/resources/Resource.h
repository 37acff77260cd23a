#pragma once

#include "api/metal/base/Object.h"
#include "runtime/Queue.h"

namespace crosslane::metal {

enum class StorageMode : uint8_t { Shared, Managed, Private, Memoryless };

/// Of MTLResourceOptions.
constexpr StorageMode storageModeOf(size_t options) {
  return static_cast<StorageMode>((options >> 4) & 15);
}

/// A budget. Each of its resources has memory of its own, so the checker can tell them apart.
struct Heap final : Object {
  Heap(size_t bytes, size_t options) : Object("MTLHeap"), bytes(bytes), options(options) {}

  const size_t bytes;
  const size_t options;
  std::atomic<size_t> usedBytes = 0;
};

class Resource : public Object {
public:
  Resource(const char *typeName, size_t options) : Object(typeName), options(options) {}
  ~Resource() override { makeAliasable(); }

  [[nodiscard]] virtual size_t allocatedBytes() const = 0;
  /// A GPU fetches shared pages as it touches them, which is slow. This moves all at once, if they
  /// are likely to be on the host, and returns whether it has queued that.
  virtual bool moveToDevice(Queue &queue) = 0;
  [[nodiscard]] StorageMode storageMode() const { return storageModeOf(options); }

  /// False if the heap has no room for it.
  bool join(Heap &owner);
  void makeAliasable();
  [[nodiscard]] bool isAliasable() const { return heap && heapBytes == 0; }

  const size_t options;
  Ref<Heap> heap;

private:
  std::atomic<size_t> heapBytes = 0;
};

} // namespace crosslane::metal
