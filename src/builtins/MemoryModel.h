// The enumerations of OpenCL C's memory model.
#pragma once

#include "builtins/Types.h"

namespace crosslane::builtins {

// NOLINTBEGIN(readability-identifier-naming): these names are part of the built-ins' signatures.

/// Its values are those of __ATOMIC_RELAXED and the rest.
enum memory_order : uint {};
enum class memory_scope : uint { WorkItem, WorkGroup, Device, AllDevices, SubGroup };

// NOLINTEND(readability-identifier-naming)

} // namespace crosslane::builtins
