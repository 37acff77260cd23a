#pragma once

#include "api/cuda/Boundary.h"

#include <atomic>
#include <bit>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace crosslane::cuda {

/// A number that no other handle of any kind has had, and that is no valid address.
inline uint64_t newHandleNumber() {
  static std::atomic<uint64_t> next = 0x5c00'0000'0000'0000;
  return next++;
}

/// The live objects behind one kind of handle. Handles are never dereferenced or used twice, so a
/// destroyed or made-up one is always noticed.
template <typename Handle, typename Object, cudaError_t Invalid> class HandleTable {
public:
  Handle add(std::shared_ptr<Object> object) {
    const auto handle = std::bit_cast<Handle>(newHandleNumber());
    const std::scoped_lock lock(mutex);
    objects.emplace(handle, std::move(object));
    return handle;
  }

  /// Null if there is none. The object outlives its handle while another thread still uses it.
  std::shared_ptr<Object> find(Handle handle) {
    const std::scoped_lock lock(mutex);
    const auto found = objects.find(handle);
    return found == objects.end() ? nullptr : found->second;
  }

  std::shared_ptr<Object> get(Handle handle) {
    auto object = find(handle);
    check(object != nullptr, Invalid);
    return object;
  }

  /// Whether there was one.
  bool discard(Handle handle) {
    std::unique_lock lock(mutex);
    const auto node = objects.extract(handle);
    lock.unlock();
    return !node.empty();
  }

  void destroy(Handle handle) { check(discard(handle), Invalid); }

  /// Those of one device. An object has its number as `ordinal`.
  void clear(int ordinal) {
    const std::scoped_lock lock(mutex);
    std::erase_if(objects, [&](const auto &entry) { return entry.second->ordinal == ordinal; });
  }

private:
  std::mutex mutex;
  std::unordered_map<Handle, std::shared_ptr<Object>> objects;
};

} // namespace crosslane::cuda
