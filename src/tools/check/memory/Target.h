#pragma once

#include "tools/check/memory/Memory.h"

namespace crosslane::check {

/// The object that an access is judged against.
struct Target {
  static Target of(Region &region) {
    return {&region, &region, region.space, region.base, region.bytes, region.base};
  }

  [[nodiscard]] bool holds(uintptr_t address, size_t size) const {
    return address - start <= bytes && size <= bytes - (address - start);
  }

  /// Null if there is no such object.
  Memory *memory = nullptr;
  /// The same, if it is one.
  Region *region = nullptr;
  Space space = Space::Host;
  uintptr_t start = 0;
  size_t bytes = 0;
  /// Element 0 of the name that the kernel knows it by.
  uintptr_t first = 0;
  const watch::Object *object = nullptr;
  bool mayRead = true;
  bool mayWrite = true;
};

} // namespace crosslane::check
