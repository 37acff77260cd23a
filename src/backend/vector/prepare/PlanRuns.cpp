#include "backend/cpu/Access.h"
#include "backend/cpu/Evolution.h"
#include "backend/vector/analysis/LaneSteps.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

/// A longer loop reuses what the block's other rows brought into the cache.
constexpr unsigned shortLoop = 32;

/// Whether it waits, or calls anything that could see in which order threads run.
bool needsOwnBlock(const Instruction &instruction) {
  return isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction) &&
         instruction.mayHaveSideEffects() && !isOperation(&instruction, Op::CheckAligned) &&
         !isOperation(&instruction, Op::Prefetch) && !isOperation(&instruction, Op::Trap) &&
         cast<CallInst>(instruction).getCalledFunction()->isConvergent();
}

bool hasOnlyShortLoops(Function &function) {
  Evolution evolution(function);
  return all_of(evolution.loops.getLoopsInPreorder(), [&](const Loop *loop) {
    const unsigned trips = evolution.scalars.getSmallConstantMaxTripCount(loop);
    return trips != 0 && trips <= shortLoop;
  });
}

bool streamsAlongRows(Kernel &kernel) {
  const uint32_t row = kernel.variant.blockShape[0];
  const uint32_t width = kernel.descriptor.width;
  const uint32_t step = std::max(row, width);
  if (kernel.blockThreads() <= step || kernel.blockThreads() % step != 0 || step % row != 0 ||
      step % width != 0 || usesSharedMemory(kernel.module) || !hasOnlyShortLoops(*kernel.function))
    return false;
  LaneSteps steps(kernel);
  return none_of(instructions(*kernel.function),
                 [&](const Instruction &access) { return steps.isScatteredOutsideBlock(access); });
}

} // namespace

bool runsAlone(const Function &function) { return none_of(instructions(function), needsOwnBlock); }

void planRuns(Kernel &kernel) {
  kernel.descriptor.takesRuns = runsAlone(*kernel.function);
  kernel.goesRowByRow = kernel.descriptor.takesRuns && streamsAlongRows(kernel);
}

} // namespace crosslane
