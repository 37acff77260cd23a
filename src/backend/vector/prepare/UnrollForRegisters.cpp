#include "backend/cpu/Evolution.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/LoopHint.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/prepare/Strides.h"
#include "ir/Operations.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace crosslane {
namespace {

// Beyond these the registers would spill anyway, and widening multiplies the compile time.
constexpr unsigned maxTrips = 17;
constexpr unsigned maxUnrolledSize = 1500;
constexpr unsigned maxNesting = 4;
constexpr unsigned longestRecipe = 16;

bool gainsFromUnrolling(const Loop &loop, const Instruction &instruction) {
  if (isOperation(&instruction, Op::WarpShuffle))
    return !loop.isLoopInvariant(instruction.getOperand(2));
  return isa<GetElementPtrInst>(instruction) && !loop.hasLoopInvariantOperands(&instruction) &&
         isa<AllocaInst>(getUnderlyingObject(&instruction));
}

/// Whether the value is computed from constants and loop counters alone.
bool followsCounters(const Value *value, SmallPtrSetImpl<const Value *> &seen) {
  if (!isa<PHINode, BinaryOperator, CastInst>(value))
    return isa<ConstantInt>(value);
  return !seen.insert(value).second ||
         (seen.size() <= longestRecipe &&
          all_of(cast<Instruction>(value)->operand_values(),
                 [&](const Value *operand) { return followsCounters(operand, seen); }));
}

/// Whether it scales or masks a thread's value by a step of the loop, as trees and networks do.
bool takesShapeFromStep(const Loop &loop, const Instruction &instruction) {
  if (!instruction.isBinaryOp() || !instruction.getType()->isIntegerTy() ||
      is_contained({Instruction::Add, Instruction::Sub}, instruction.getOpcode()))
    return false;
  const auto isStep = [&](const Value *operand) {
    SmallPtrSet<const Value *, 16> seen;
    return !loop.isLoopInvariant(operand) && followsCounters(operand, seen);
  };
  return count_if(instruction.operand_values(), isStep) == 1 &&
         none_of(instruction.operand_values(), IsaPred<Constant>);
}

bool shouldUnroll(const Loop &loop, ScalarEvolution &scalars) {
  const unsigned trips = scalars.getSmallConstantTripCount(&loop);
  const bool hasSteps =
      hasBarrier(loop) && loop.getHeader()->getParent()->getInstructionCount() <= maxUnrolledSize;
  if (!(loop.isInnermost() || hasSteps) || trips == 0 || trips > maxTrips)
    return false;
  unsigned size = 0;
  bool gains = false;
  for (const BasicBlock *block : loop.blocks()) {
    for (const Instruction &instruction : *block) {
      size += isOperation(&instruction, Op::Lockstep) ? 0 : 1;
      gains |= (loop.isInnermost() && gainsFromUnrolling(loop, instruction)) ||
               (hasSteps && takesShapeFromStep(loop, instruction));
    }
  }
  return gains && size * trips <= maxUnrolledSize;
}

/// Replaces the user's pragmas, which were meant for a GPU. Whether any loop is to be unrolled.
bool markLoops(Function &function) {
  LLVMContext &context = function.getContext();
  Evolution evolution(function);
  bool marked = false;
  for (const Loop *loop : evolution.loops.getLoopsInPreorder()) {
    // The front end's loop over a long vector's components is there to keep its math short.
    if (findOptionMDForLoop(loop, "crosslane.loop.components"))
      continue;
    const bool unroll = shouldUnroll(*loop, evolution.scalars);
    marked |= unroll;
    loop->setLoopID(
        createLoopHint(context, unroll ? "llvm.loop.unroll.full" : "llvm.loop.unroll.disable"));
  }
  return marked;
}

} // namespace

void unrollForRegisters(Kernel &kernel) {
  for (unsigned depth = 0; depth < maxNesting; ++depth) {
    runPasses(kernel, *kernel.function, "loop-simplify");
    if (!markLoops(*kernel.function))
      return;
    runPasses(kernel, *kernel.function, "loop(loop-unroll-full)");
    simplifyThread(kernel);
  }
}

} // namespace crosslane
