#include "backend/vector/analysis/LaneSteps.h"
#include "backend/vector/prepare/NeedsLockstep.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr unsigned narrowest = 8;
/// Wider gangs lose more to divergence than they gain.
constexpr unsigned widestDivergent = 32;
constexpr unsigned widest = 64;
/// Enough loads to overlap their misses.
constexpr unsigned widestGathering = 16;
/// Registers that a loop needs beyond those for the values that last through it.
constexpr unsigned temporaries = 3;
/// So many instructions have enough to overlap already, and doubling them is slow to compile.
constexpr unsigned longKernel = 800;
constexpr unsigned shortKernel = 40;
/// A gang's private arrays should leave some of the nearest cache to the rest.
constexpr uint64_t privateBudget = 24 << 10;

bool isIndex(const Value *value) { return any_of(value->users(), IsaPred<GetElementPtrInst>); }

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
      pressure += value->getType()->getScalarSizeInBits() == 64 && !isIndex(value) ? 2 : 1;
  return pressure;
}

SmallVector<const Instruction *> gathersIn(const Loop &loop, LaneSteps &steps) {
  SmallVector<const Instruction *> gathers;
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &access : *block)
      if (isa<LoadInst>(access) && steps.isScatteredOutsideBlock(access))
        gathers.push_back(&access);
  return gathers;
}

bool diverges(const Loop &loop, const ShapeAnalysis &shapes) {
  return any_of(loop.blocks(), [&](const BasicBlock *block) {
    return shapes.diverges(shapes.order()[shapes.order().indexOf(block)]);
  });
}

unsigned widthFor(const Loop &loop, const Kernel &kernel, const ShapeAnalysis &shapes,
                  LaneSteps &steps) {
  const InstructionSet &set = kernel.instructionSet;
  const SmallVector<const Instruction *> gathers = gathersIn(loop, steps);
  // Each lane's own row takes a place in the cache, and a register for its address.
  if (any_of(gathers, [](const Instruction *load) { return load->getType()->isVectorTy(); }))
    return set.lanes;
  const unsigned pressure = pressureOf(loop, shapes);
  const unsigned inNest = std::max(pressure, pressureOf(*loop.getOutermostLoop(), shapes));
  if (gathers.empty() && pressure != 0 &&
      (inNest + 1) * widest <= set.vectorRegisters * set.lanes && !diverges(loop, shapes))
    return widest;
  // A few spills cost less than the latency that more registers for each value hide.
  const unsigned budget = set.vectorRegisters * 3 / 2;
  return std::min(set.lanes * std::clamp(std::bit_floor(budget / (pressure + temporaries)), 1U, 4U),
                  gathers.empty() ? widestDivergent : widestGathering);
}

uint64_t privateBytesOf(const Function &function) {
  uint64_t bytes = 0;
  for (const Instruction &instruction : function.getEntryBlock())
    if (const auto *variable = dyn_cast<AllocaInst>(&instruction))
      bytes += *variable->getAllocationSize(function.getDataLayout());
  return bytes;
}

unsigned widthWithoutLoops(const Kernel &kernel) {
  const unsigned size = kernel.function->getInstructionCount();
  const unsigned registers = size < shortKernel ? 4 : size < longKernel ? 2 : 1;
  // Two rows of the block would be less contiguous than one.
  const unsigned row = kernel.variant.blockShape[1] > 1 ? kernel.variant.blockShape[0] : widest;
  return std::min({kernel.instructionSet.lanes * registers, widestDivergent,
                   std::max(std::bit_floor(row), 2 * kernel.instructionSet.lanes)});
}

unsigned widthThatFits(Kernel &kernel) {
  const InstructionSet &set = kernel.instructionSet;
  const ShapeAnalysis shapes(*kernel.function, ShapeScope::block());
  LaneSteps steps(kernel);
  // The deepest loops run most often.
  const SmallVector<Loop *> loops = shapes.order().loops().getLoopsInPreorder();
  unsigned deepest = 0;
  for (const Loop *loop : loops)
    deepest = std::max(deepest, loop->getLoopDepth());
  unsigned width = loops.empty() ? widthWithoutLoops(kernel) : widest;
  for (const Loop *loop : loops)
    if (loop->getLoopDepth() == deepest)
      width = std::min(width, widthFor(*loop, kernel, shapes, steps));
  while (width > set.lanes && width * privateBytesOf(*kernel.function) > privateBudget)
    width /= 2;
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
  if (kernel.sites || any_of(make_pointer_range(instructions(*kernel.function)), isCollective)) {
    width = kernel.unit.warpSize;
    return;
  }
  width =
      std::max(kernel.variant.width != 0 ? kernel.variant.width : widthThatFits(kernel), narrowest);
  const uint32_t inStep = kernel.blockThreads() != 0
                              ? std::min(kernel.unit.warpSize, std::bit_ceil(kernel.blockThreads()))
                              : kernel.unit.warpSize;
  if (width < inStep && needsLockstep(kernel))
    width = inStep;
}

} // namespace crosslane
