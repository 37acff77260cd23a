#include "backend/vector/prepare/Strides.h"

#include "ir/Operations.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

using namespace llvm;

namespace crosslane {
namespace {

const SCEV *stepOf(const SCEV *value, const Loop &loop, ScalarEvolution &scalars) {
  Type *bytes = Type::getInt64Ty(loop.getHeader()->getContext());
  if (const auto *counter = dyn_cast<SCEVAddRecExpr>(value))
    return counter->getLoop() == &loop && counter->isAffine()
               ? scalars.getTruncateOrSignExtend(counter->getStepRecurrence(scalars), bytes)
               : nullptr;
  if (!isa<SCEVAddExpr, SCEVMulExpr, SCEVSignExtendExpr, SCEVZeroExtendExpr>(value))
    return nullptr;
  // A narrower index soon wraps.
  if (isa<SCEVCastExpr>(value) &&
      scalars.getTypeSizeInBits(value->operands().front()->getType()) < 32)
    return nullptr;
  const auto moving = make_filter_range(value->operands(), [&](const SCEV *operand) {
    return !scalars.isLoopInvariant(operand, &loop);
  });
  const SCEV *step = hasSingleElement(moving) ? stepOf(*moving.begin(), loop, scalars) : nullptr;
  if (step && isa<SCEVMulExpr>(value))
    for (const SCEV *factor : value->operands())
      if (factor != *moving.begin())
        step = scalars.getMulExpr(step, scalars.getTruncateOrSignExtend(factor, bytes));
  return step;
}

bool isGridSize(const SCEV *value) {
  const auto *unknown = dyn_cast<SCEVUnknown>(value);
  return unknown && (isOperation(unknown->getValue(), Op::GridSize) ||
                     isOperation(unknown->getValue(), Op::GlobalSize));
}

bool anyInstruction(const Loop &loop, function_ref<bool(Instruction &)> matches) {
  return any_of(loop.blocks(), [&](BasicBlock *block) { return any_of(*block, matches); });
}

} // namespace

const SCEV *strideOf(Instruction &access, const Loop &loop, ScalarEvolution &scalars) {
  Value *pointer = getLoadStorePointerOperand(&access);
  return pointer ? stepOf(scalars.getSCEV(pointer), loop, scalars) : nullptr;
}

bool stridesByGrid(const Loop &loop, ScalarEvolution &scalars) {
  return anyInstruction(loop, [&](Instruction &access) {
    const SCEV *stride = strideOf(access, loop, scalars);
    return stride && SCEVExprContains(stride, isGridSize);
  });
}

bool hasBarrier(const Loop &loop) {
  return anyInstruction(loop, [](Instruction &instruction) { return isBarrier(&instruction); });
}

} // namespace crosslane
