#include "backend/vector/analysis/ShapeAnalysis.h"
#include "backend/vector/prepare/NeedsLockstep.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr unsigned narrowest = 8;
/// Wider gangs lose more to divergence than they gain.
constexpr unsigned widestChosen = 32;
/// Registers that a loop needs beyond those for the values that last through it.
constexpr unsigned temporaries = 3;
/// So many instructions have enough to overlap already, and doubling them is slow to compile.
constexpr unsigned longKernel = 800;

/// The 32-bit values of each thread that last through the loop. Addresses are mostly scalar.
unsigned pressureOf(const Loop &loop, const ShapeAnalysis &shapes) {
  SmallPtrSet<const Value *, 16> lasting;
  lasting.insert_range(make_pointer_range(loop.getHeader()->phis()));
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      for (const Value *operand : instruction.operand_values())
        if (operand->getType()->isFloatingPointTy() && loop.isLoopInvariant(operand))
          lasting.insert(operand);
  unsigned pressure = 0;
  for (const Value *value : lasting)
    if (!shapes[value].isUniform())
      pressure += value->getType()->isDoubleTy() ? 2 : 1;
  return pressure;
}

unsigned widthThatFits(Kernel &kernel) {
  const ShapeAnalysis shapes(*kernel.function, ShapeScope::block());
  std::optional<unsigned> pressure;
  for (const Loop *loop : shapes.order().loops().getLoopsInPreorder())
    if (loop->isInnermost())
      pressure = std::max(pressure.value_or(0), pressureOf(*loop, shapes));
  const InstructionSet &set = kernel.instructionSet;
  // A few spills cost less than the latency that more registers for each value hide.
  const unsigned budget = set.vectorRegisters * 3 / 2;
  const unsigned withoutLoops = kernel.function->getInstructionCount() < longKernel ? 2 : 1;
  const unsigned registers =
      pressure ? std::clamp(std::bit_floor(budget / (*pressure + temporaries)), 1U, 4U)
               : withoutLoops;
  unsigned width = std::min(set.lanes * registers, widestChosen);
  const unsigned threads = kernel.blockThreads();
  // No gang should be partial if a narrower one divides the block.
  for (unsigned narrower = width; threads != 0 && narrower >= set.lanes; narrower /= 2)
    if (threads % narrower == 0)
      return narrower;
  return threads != 0 ? std::min(width, std::bit_ceil(threads)) : width;
}

} // namespace

void chooseWidth(Kernel &kernel) {
  uint32_t &width = kernel.descriptor.width;
  if (any_of(make_pointer_range(instructions(*kernel.function)), isCollective)) {
    width = kernel.unit.warpSize;
    return;
  }
  width =
      std::max(kernel.variant.width != 0 ? kernel.variant.width : widthThatFits(kernel), narrowest);
  if (width < kernel.unit.warpSize && needsLockstep(kernel))
    width = kernel.unit.warpSize;
}

} // namespace crosslane
