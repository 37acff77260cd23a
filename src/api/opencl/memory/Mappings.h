#pragma once

#include "api/opencl/memory/Box.h"

#include <map>
#include <mutex>

namespace crosslane::opencl {

class MemoryObject;

/// The parts of one storage that are mapped, through any of the objects that share it. A mapping
/// counts from the call that queues it to the call that queues its end.
class Mappings {
public:
  struct Mapping {
    const MemoryObject *object;
    Box box;
    bool writes;
  };

  /// False, and nothing is added, if it writes where another mapping does.
  [[nodiscard]] bool add(const Mapping &mapping);
  [[nodiscard]] bool contains(const MemoryObject &object, const void *start);
  /// Removes one of the object's mappings that start there and that write, or not, as asked. False
  /// if there is none.
  bool remove(const MemoryObject &object, const void *start, bool writes);
  void removeAll(const MemoryObject &object);
  [[nodiscard]] cl_uint count(const MemoryObject &object);

private:
  [[nodiscard]] bool isWritten(const Box &box) const;

  std::mutex mutex;
  std::multimap<uintptr_t, Mapping> byStart;
  /// No mapping that writes has spanned more, which bounds the search for overlaps.
  size_t widestWritten = 0;
};

} // namespace crosslane::opencl
