#pragma once

#include "api/opencl/memory/Box.h"

#include <map>
#include <mutex>
#include <optional>
#include <set>

namespace crosslane::opencl {

/// The parts of a memory object that are mapped. A mapping counts from the call that queues it to
/// the call that queues its end.
class Mappings {
public:
  /// `parent`, if there is one, has the same storage, and outlives this.
  explicit Mappings(Mappings *parent) : root(parent ? parent->root : *this) {}
  ~Mappings();

  /// False, and nothing is added, if it writes where any mapping of the storage does.
  [[nodiscard]] bool add(const Box &box, bool writes);
  /// Removes a mapping that starts there and that writes, or not, as asked. False if there is none.
  bool remove(const void *start, bool writes);
  [[nodiscard]] bool contains(const void *start) const;
  /// That of the mapping that starts there and writes, if there is one.
  [[nodiscard]] std::optional<Box> writtenFrom(const void *start) const;
  [[nodiscard]] cl_uint count() const;

private:
  [[nodiscard]] bool isWritten(const Box &box) const;

  Mappings &root;
  /// Where each starts, and whether it writes.
  std::multiset<std::pair<uintptr_t, bool>> own;

  // Only the root's are used. They stand for the whole storage.
  mutable std::mutex mutex;
  std::map<uintptr_t, Box> written;
  /// No box in `written` spans more, which bounds the search for overlaps.
  size_t widestWritten = 0;
};

} // namespace crosslane::opencl
