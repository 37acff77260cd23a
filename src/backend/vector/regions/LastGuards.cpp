#include "backend/vector/regions/LastGuards.h"

#include "ir/Operations.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace crosslane {
namespace {

/// The side that a thread takes if its index is too high; null if the branch is no such test.
BasicBlock *sideOfHighThreads(BasicBlock &block, const ShapeAnalysis &shapes) {
  const auto *branch = dyn_cast<BranchInst>(block.getTerminator());
  const auto *test =
      branch && branch->isConditional() ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  if (!test)
    return nullptr;
  const bool indexIsLeft = shapes[test->getOperand(1)].isUniform();
  Value *bound = test->getOperand(indexIsLeft ? 1 : 0);
  Value *index = nullptr;
  if (!match(test->getOperand(indexIsLeft ? 0 : 1), m_ZExtOrSelf(m_Value(index))) ||
      !isOperation(index, Op::ThreadLinear) || !shapes[bound].isUniform() ||
      (test->isEquality() && !match(bound, m_Zero())))
    return nullptr;
  const CmpInst::Predicate predicate =
      indexIsLeft ? test->getPredicate() : test->getSwappedPredicate();
  const bool holdsForLow =
      predicate == CmpInst::ICMP_EQ || ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
  return branch->getSuccessor(holdsForLow ? 1 : 0);
}

/// Whether the block does nothing that one gang has not done for all.
bool isIdle(const BasicBlock &block, const SlotShapes &slots) {
  return all_of(block, [&](const Instruction &instruction) {
    const auto slot = slots.find(getLoadStorePointerOperand(&instruction));
    return !instruction.mayHaveSideEffects() || isOperation(&instruction, Op::ResumeAt) ||
           (slot != slots.end() && slot->second.isUniform());
  });
}

} // namespace

SmallVector<const BasicBlock *> findLastGuards(const Region &region, const ShapeAnalysis &inBlock,
                                               const SlotShapes &slots) {
  const BlockOrder &order = inBlock.order();
  SmallVector<const BasicBlock *> guards;
  for (BasicBlock &guard : *region.function) {
    BasicBlock *high = sideOfHighThreads(guard, inBlock);
    const auto leadsAlike = [&](const BasicBlock *before) {
      return isIdle(*before, slots) &&
             (before == &guard || !inBlock.diverges(order[order.indexOf(before)]));
    };
    if (high && !order.loops().getLoopFor(&guard) &&
        all_of(inverse_depth_first(&guard), leadsAlike) &&
        all_of(depth_first(high), [&](const BasicBlock *after) { return isIdle(*after, slots); }))
      guards.push_back(&guard);
  }
  return guards;
}

} // namespace crosslane
