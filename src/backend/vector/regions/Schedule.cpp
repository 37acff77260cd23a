#include "backend/vector/regions/Schedule.h"

#include "backend/vector/regions/LastGuards.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

using Analyses = std::vector<std::unique_ptr<ShapeAnalysis>>;

Analyses analyseUntilStable(const Regions &regions, ShapeScope scope, SlotShapes &slots) {
  for (;;) {
    Analyses analyses;
    bool changed = false;
    for (const Region &region : regions.all) {
      analyses.push_back(std::make_unique<ShapeAnalysis>(*region.function, scope, slots));
      for (const Instruction &instruction : instructions(*region.function))
        if (const auto *store = dyn_cast<StoreInst>(&instruction))
          if (const auto slot = slots.find(store->getPointerOperand()); slot != slots.end())
            changed |= slot->second.join((*analyses.back())[store->getValueOperand()]);
    }
    if (!changed)
      return analyses;
  }
}

SlotShapes slotsOfShape(const Regions &regions, const Shape &shape) {
  SlotShapes slots;
  for (const GlobalVariable *slot : regions.slots)
    slots[slot] = shape;
  return slots;
}

Pace paceOf(const Region &region, const ShapeAnalysis &inBlock) {
  const bool suspends =
      (region.state & threadState::regionMask) != 0 && (region.state & threadState::atBarrier) == 0;
  if (suspends || (region.stop && inBlock.isJoin(region.stop)))
    return Pace::Apart;
  return region.stop && inBlock.isJoin(region.end) ? Pace::Leaving : Pace::Together;
}

} // namespace

Schedule planSchedule(const Kernel &kernel, const Regions &regions) {
  Schedule schedule{.inBlock = slotsOfShape(regions, {}), .inGang = slotsOfShape(regions, {})};
  if (regions.all.size() > 1) {
    // A race that decided between barriers would break a GPU too. Others must stay harmless.
    SlotShapes slots = schedule.inBlock;
    const Analyses inBlock = analyseUntilStable(regions, ShapeScope::block(), slots);
    for (const auto [region, shapes] : zip(regions.all, inBlock))
      schedule.pace = std::max(schedule.pace, paceOf(region, *shapes));
  }
  if (schedule.pace == Pace::Apart) {
    schedule.inBlock = schedule.inGang = slotsOfShape(regions, Shape::varying());
  } else if (regions.all.size() > 1) {
    const Analyses racy = analyseUntilStable(regions, ShapeScope::racyBlock(), schedule.inBlock);
    if (schedule.pace == Pace::Together)
      for (const auto [region, shapes] : zip(regions.all, racy))
        schedule.lastGuards.insert_range(findLastGuards(region, *shapes, schedule.inBlock));
  }
  schedule.shapes = analyseUntilStable(regions, ShapeScope::gang(kernel), schedule.inGang);
  return schedule;
}

} // namespace crosslane
