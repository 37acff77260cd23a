#include "backend/vector/prepare/SplitMeetings.h"

#include "backend/vector/analysis/ShapeAnalysis.h"
#include "ir/Operations.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

BitVector reachableFrom(const BlockOrder &order, unsigned first) {
  BitVector reached(order.size());
  reached.set(first);
  for (const unsigned index : reached.set_bits())
    for (const unsigned successor : order[index].successors)
      reached.set(successor);
  return reached;
}

/// Whether two calls are the halves of one meeting, if lanes reach both.
bool pairUp(const Instruction &first, const Instruction &second, const ShapeAnalysis &shapes) {
  const Value *mask = first.getOperand(0);
  return operationOf(&first) == operationOf(&second) && mask == second.getOperand(0) &&
         shapes[mask].isUniform();
}

void addPairs(const BlockOrder::Node &branch, const ShapeAnalysis &shapes,
              ArrayRef<const Instruction *> collectives,
              SmallPtrSetImpl<const Instruction *> &split) {
  const BlockOrder &order = shapes.order();
  const BitVector left = reachableFrom(order, branch.successors[0]);
  const BitVector right = reachableFrom(order, branch.successors[1]);
  const auto onlyIn = [&](const BitVector &side, const BitVector &other) {
    return filter_to_vector(collectives, [&](const Instruction *collective) {
      const unsigned index = order.indexOf(collective->getParent());
      return side[index] && !other[index];
    });
  };
  const auto onTheRight = onlyIn(right, left);
  for (const Instruction *first : onlyIn(left, right))
    for (const Instruction *second : onTheRight)
      if (pairUp(*first, *second, shapes))
        split.insert({first, second});
}

} // namespace

SmallPtrSet<const Instruction *, 4> findSplitMeetings(const Kernel &kernel) {
  SmallPtrSet<const Instruction *, 4> split;
  SmallVector<const Instruction *> collectives;
  for (const Instruction &instruction : instructions(*kernel.function))
    if (isMaskedCollective(&instruction))
      collectives.push_back(&instruction);
  if (collectives.size() < 2)
    return split;
  const ShapeAnalysis shapes(*kernel.function, ShapeScope::gang(kernel));
  for (const BlockOrder::Node &node : shapes.order().nodes())
    if (shapes.diverges(node))
      addPairs(node, shapes, collectives, split);
  return split;
}

} // namespace crosslane
