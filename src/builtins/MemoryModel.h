// The enumerations of OpenCL C's memory model.
#pragma once

#include "builtins/Threads.h"

namespace crosslane::builtins {

// NOLINTBEGIN(readability-identifier-naming): these names are part of the built-ins' signatures.

/// Its values are those of __ATOMIC_RELAXED and the rest.
enum memory_order : uint {};
enum class memory_scope : uint { WorkItem, WorkGroup, Device, AllDevices, SubGroup };

// NOLINTEND(readability-identifier-naming)

/// While it lives, tools take atomics and fences to have the scope. They act at the widest.
struct Scoped {
  explicit Scoped(memory_scope scope) {
    hint(crosslane::Hint::BlockScope,
         scope != memory_scope::Device && scope != memory_scope::AllDevices);
  }
  ~Scoped() { hint(crosslane::Hint::BlockScope, 0); }
};

} // namespace crosslane::builtins
