#pragma once

#include "backend/vector/regions/Regions.h"

namespace crosslane {

/// The region's branches such as `if (thread < s)` that bound its loop over the gangs: once a gang
/// has no lane below the bound, no later gang has anything to do. Needs shapes at the scope of
/// ShapeScope::racyBlock.
llvm::SmallVector<const llvm::BasicBlock *>
findLastGuards(const Region &region, const ShapeAnalysis &inBlock, const SlotShapes &slots);

} // namespace crosslane
