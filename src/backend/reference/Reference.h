#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Builds the kernel as plain, unoptimised code for one thread, which the device runs as fibers.
llvm::Error buildReferenceKernel(Kernel &kernel);

/// Calls the scheduler wherever threads could talk: at barriers and collectives, before shared
/// and volatile accesses and fences, and at the end of each trip of a loop that holds any of
/// these. Each call passes its position in the warp's order of blocks.
void insertStops(Kernel &kernel);

} // namespace crosslane
