#pragma once

#include "backend/vector/regions/Regions.h"

namespace crosslane {

/// A kernel in LCSSA form, across whose cuts only values of the entry block are alive.
struct CutKernel {
  const llvm::LoopInfo &loops;
  llvm::ArrayRef<llvm::BranchInst *> cuts;
  /// The region after each cut is at the next index.
  llvm::ArrayRef<Region> regions;
};

/// Gives the region a function: the entry block, then all that a thread reaches from `start`
/// without passing a cut.
///
/// When `start` is within a loop, the rest of that trip is copied apart from the later trips.
/// Entering the loop halfway would change its nesting, and so where lanes reconverge.
void copyRegion(Region &region, llvm::BasicBlock *start, const CutKernel &kernel);

} // namespace crosslane
