#include "backend/cpu/Access.h"
#include "backend/vector/analysis/LaneSteps.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

#include <cmath>

using namespace llvm;

namespace crosslane {
namespace {

constexpr double tripsOfLoop = 16;

double costOfScattering(const Kernel &kernel, Axis axis) {
  LaneSteps steps(kernel, axis);
  double cost = 0;
  for (const Instruction &access : instructions(*kernel.function))
    if (steps.isScatteredOutsideBlock(access))
      cost += std::pow(tripsOfLoop, steps.loops().getLoopDepth(access.getParent()));
  return cost;
}

bool usesY(const Kernel &kernel) {
  return any_of(instructions(*kernel.function), isBlockIndexAlongY);
}

} // namespace

void compareAxes(Kernel &kernel) {
  const auto showsOrder = [](const Instruction &instruction) {
    return instruction.isVolatile() || isa<FenceInst>(instruction) ||
           isOperation(&instruction, Op::Printf) || isOperation(&instruction, Op::AssertFail);
  };
  if (!kernel.descriptor.takesRuns || kernel.variant.swapsAxes || kernel.readsLaneIndex ||
      usesSharedMemory(kernel.module) || !usesY(kernel) ||
      any_of(instructions(*kernel.function), showsOrder))
    return;
  const double alongX = costOfScattering(kernel, Axis::X);
  kernel.descriptor.prefersSwap = alongX > 0 && 2 * costOfScattering(kernel, Axis::Y) < alongX;
}

} // namespace crosslane
