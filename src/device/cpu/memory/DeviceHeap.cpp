#include "device/cpu/memory/DeviceHeap.h"

#include "runtime/Error.h"

#include <algorithm>

namespace crosslane::cpu {
namespace {

constexpr size_t alignment = 16;
/// Room at either end for a small overrun.
constexpr size_t slackBytes = size_t{16} << 10;

} // namespace

void *DeviceHeap::allocate(size_t bytes) noexcept try {
  const std::scoped_lock lock(mutex);
  if (bytes > capacityBytes)
    return nullptr;
  if (!memory.data()) {
    memory = Mapping(capacityBytes + (2 * slackBytes));
    freeList.give(slackBytes, capacityBytes);
  }
  bytes = roundUp(std::max(bytes, size_t{1}), alignment);
  const std::optional<size_t> offset = freeList.take(bytes);
  if (!offset)
    return nullptr;
  return sizes.emplace(memory.data() + *offset, bytes).first->first;
} catch (const std::exception &) {
  return nullptr;
}

bool DeviceHeap::release(void *start) {
  const std::scoped_lock lock(mutex);
  const auto entry = sizes.extract(start);
  if (entry)
    freeList.give(static_cast<std::byte *>(start) - memory.data(), entry.mapped());
  return entry || start == nullptr;
}

size_t DeviceHeap::capacity() {
  const std::scoped_lock lock(mutex);
  return capacityBytes;
}

void DeviceHeap::setCapacity(size_t bytes) {
  const std::scoped_lock lock(mutex);
  require(sizes.empty(), Fault::InvalidValue, "the heap cannot be resized while it is in use");
  startAfresh(bytes);
}

void DeviceHeap::clear() {
  const std::scoped_lock lock(mutex);
  startAfresh(defaultCapacity);
}

void DeviceHeap::startAfresh(size_t bytes) {
  capacityBytes = bytes;
  memory = Mapping();
  freeList = FreeList();
  sizes.clear();
}

} // namespace crosslane::cpu
