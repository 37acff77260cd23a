#pragma once

#include "api/cuda/Unit.h"
#include "runtime/Queue.h"

namespace crosslane::cuda {

/// Runs a kernel of a unit whose kernels may launch others, then all that it asks for, and waits.
void launchWithChildren(Unit &unit, Queue &queue, Kernel &kernel, const Launch &launch);

} // namespace crosslane::cuda
