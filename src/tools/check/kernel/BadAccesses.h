// The findings about one access on its own.
#pragma once

#include "tools/check/kernel/Block.h"

namespace crosslane::check {

struct Attempt {
  const watch::Site &site;
  uint32_t thread;
  uintptr_t address;
  size_t bytes;
  bool writes;
};

/// Whether a GPU could make the access in one piece. Where we have put a variable is chance, so its
/// offset counts too.
inline bool isAligned(const Target &target, uintptr_t address, uint32_t alignment) {
  return (address & (alignment - 1)) == 0 ||
         ((address - target.memory->base) & (alignment - 1)) == 0;
}

/// Reports all that is wrong with the access. Whether it can be made without harm.
bool reportBadAccess(const Block &block, const Target &target, const Attempt &attempt);

/// For watch::Event::Index.
void reportBadIndex(const Block &block, const Event &event, unsigned lane);

/// For a kernel's `free`. The region is the nearest, or null.
void reportBadFree(const Block &block, const Event &event, unsigned lane, Region *region);

} // namespace crosslane::check
