#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Whether threads of a warp could talk through memory with no barrier between: the kernel has a
/// volatile access or a fence, or two threads may touch one shared address and one of them write.
bool needsLockstep(const Kernel &kernel);

} // namespace crosslane
