#pragma once

#include "backend/vector/regions/Regions.h"

namespace crosslane {

/// How alike the paths of a block's threads through the regions are.
enum class Pace : uint8_t {
  /// All threads run the same regions.
  Together,
  /// The same, but some may finish early, so each gang keeps a mask.
  Leaving,
  /// Each thread keeps its own state, and every slot is varying.
  Apart,
};

struct Schedule {
  Pace pace = Pace::Together;
  SlotShapes inBlock;
  SlotShapes inGang;
  /// One for each region, at the scope of a gang.
  std::vector<std::unique_ptr<ShapeAnalysis>> shapes;
  /// See findLastGuards.
  llvm::SmallPtrSet<const llvm::BasicBlock *, 4> lastGuards;
};

/// Finds the shapes of the slots, so that uniform values stay scalar across barriers.
Schedule planSchedule(const Kernel &kernel, const Regions &regions);

} // namespace crosslane
