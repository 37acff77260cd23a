#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Builds the kernel as vector code in which each lane is a thread. A gang is the threads that
/// run at once. Fails with NeedsReference when lockstep cannot run the kernel.
llvm::Error buildVectorKernel(Kernel &kernel);

} // namespace crosslane
