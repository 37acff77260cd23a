#include "backend/vector/widen/Guards.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace crosslane {
namespace {

/// The parts that must each have the outcome for the whole to have it.
SmallVector<Value *> termsOf(Value *condition, bool outcome) {
  SmallVector<Value *> terms;
  for (SmallVector<Value *> pending{condition}; !pending.empty();) {
    Value *term = pending.pop_back_val();
    Value *left = nullptr;
    Value *right = nullptr;
    if (outcome ? match(term, m_LogicalAnd(m_Value(left), m_Value(right)))
                : match(term, m_LogicalOr(m_Value(left), m_Value(right))))
      pending.append({right, left});
    else
      terms.push_back(term);
  }
  return terms;
}

/// Whether the term compares an index with a uniform bound, so that two lanes speak for all.
bool boundsIndex(const ShapeAnalysis &shapes, const Value *term) {
  const auto *comparison = dyn_cast<ICmpInst>(term);
  if (!comparison || shapes[term].isConstant() ||
      !comparison->getOperand(0)->getType()->isIntegerTy())
    return false;
  const Shape left = shapes[comparison->getOperand(0)];
  const Shape right = shapes[comparison->getOperand(1)];
  if (left.isVarying() || right.isVarying() || left.isUniform() == right.isUniform())
    return false;
  const Shape &index = left.isUniform() ? right : left;
  return all_of(index.offsets(),
                [&](int64_t offset) { return isIntN(index.base().getBitWidth() - 1, offset); });
}

std::optional<Guard> guardOn(const ShapeAnalysis &shapes, unsigned node, bool outcome) {
  const BlockOrder &order = shapes.order();
  const unsigned first = order[node].successors[outcome ? 0 : 1];
  const BasicBlock *block = order[first].block;
  Value *condition = cast<BranchInst>(order[node].block->getTerminator())->getCondition();
  if (!block || !block->getSinglePredecessor() || !block->phis().empty() ||
      order[first].loop != order[node].loop ||
      !all_of(termsOf(condition, outcome), [&](const Value *term) {
        return shapes[term].isUniform() || boundsIndex(shapes, term);
      }))
    return std::nullopt;
  Guard guard{outcome, first, first, 0};
  bool touchesMemory = false;
  do {
    if (const BasicBlock *guarded = order[guard.end].block) {
      guard.size += guarded->size();
      touchesMemory |= any_of(*guarded, IsaPred<LoadInst, StoreInst>);
    }
  } while (order.anchorOf(++guard.end) >= first);
  return touchesMemory ? std::optional(guard) : std::nullopt;
}

Value *boundHolds(const Gang &gang, ICmpInst &comparison, bool outcome) {
  IRBuilderBase &builder = gang.builder;
  const bool indexIsLeft = gang.isUniform(comparison.getOperand(1));
  Value *index = comparison.getOperand(indexIsLeft ? 0 : 1);
  CmpInst::Predicate predicate =
      outcome ? comparison.getPredicate() : comparison.getInversePredicate();
  if (!indexIsLeft)
    predicate = CmpInst::getSwappedPredicate(predicate);
  const Shape shape = gang.shapes[index];
  const auto at = [&](int64_t offset) {
    return builder.CreateAdd(gang.base(index), ConstantInt::getSigned(index->getType(), offset));
  };
  Value *lowest = at(*min_element(shape.offsets()));
  Value *highest = at(*max_element(shape.offsets()));
  Value *bound = gang.base(comparison.getOperand(indexIsLeft ? 1 : 0));
  if (predicate == CmpInst::ICMP_EQ)
    return builder.getFalse();
  if (predicate == CmpInst::ICMP_NE)
    return builder.CreateICmpUGT(builder.CreateSub(bound, lowest),
                                 builder.CreateSub(highest, lowest));
  const bool boundIsAbove = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
  Value *holds = builder.CreateICmp(predicate, boundIsAbove ? highest : lowest, bound);
  if (shape.cannotWrap(comparison.isSigned()))
    return holds;
  return builder.CreateAnd(
      holds, builder.CreateICmp(comparison.isSigned() ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT,
                                lowest, highest));
}

Value *termHolds(const Gang &gang, Value *term, bool outcome) {
  return gang.isUniform(term)
             ? gang.builder.CreateICmpEQ(gang.base(term), gang.builder.getInt1(outcome))
             : boundHolds(gang, *cast<ICmpInst>(term), outcome);
}

} // namespace

std::optional<Guard> findGuard(const ShapeAnalysis &shapes, unsigned node) {
  const std::optional<Guard> yes = guardOn(shapes, node, true);
  const std::optional<Guard> no = guardOn(shapes, node, false);
  return !no || (yes && yes->size >= no->size) ? yes : no;
}

Value *holdsForAllLanes(const Gang &gang, Value *condition, bool outcome) {
  IRBuilderBase &builder = gang.builder;
  Value *holds = builder.getTrue();
  for (Value *term : termsOf(condition, outcome)) {
    Value *part = termHolds(gang, term, outcome);
    if (match(part, m_Zero()))
      return nullptr;
    holds = builder.CreateLogicalAnd(holds, part);
  }
  return builder.CreateFreeze(holds);
}

Value *failsForAllLanes(const Gang &gang, Value *condition, bool outcome) {
  IRBuilderBase &builder = gang.builder;
  Value *fails = builder.getFalse();
  // A term is poison only where an earlier one fails, in every active lane, and so decides alike.
  for (Value *term : termsOf(condition, outcome))
    fails = builder.CreateOr(builder.CreateFreeze(termHolds(gang, term, !outcome)), fails);
  return fails;
}

} // namespace crosslane
