#pragma once

#include "backend/Kernel.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace crosslane {

/// The collectives whose lanes may have to meet others at a second call, with the same mask, on
/// the other side of a divergent branch.
llvm::SmallPtrSet<const llvm::Instruction *, 4> findSplitMeetings(const Kernel &kernel);

} // namespace crosslane
