#include "backend/instrument/Roles.h"

#include "backend/cpu/Access.h"
#include "backend/cpu/WaitLoops.h"
#include "backend/instrument/Marks.h"
#include "compiler/WatchAbi.h"
#include "ir/Operations.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/PostDominators.h>

using namespace llvm;

namespace crosslane {
namespace {

namespace trait = watch::trait;

/// How far the searches below follow operands.
constexpr unsigned searchDepth = 8;

/// Unoptimised code computes an address anew each time that the source spells it.
bool looksSame(const Value *first, const Value *second, unsigned depth = searchDepth) {
  if (first == second)
    return true;
  const auto *left = dyn_cast<Instruction>(first);
  const auto *right = dyn_cast<Instruction>(second);
  if (!left || !right || depth == 0 || isa<PHINode, AllocaInst>(left) || left->mayWriteToMemory() ||
      !left->isSameOperationAs(right))
    return false;
  return all_of(zip(left->operand_values(), right->operand_values()), [&](const auto &pair) {
    return looksSame(std::get<0>(pair), std::get<1>(pair), depth - 1);
  });
}

const LoadInst *findLoadIn(const Value *value, const Value *pointer, unsigned depth = searchDepth) {
  if (const auto *load = dyn_cast<LoadInst>(value))
    return looksSame(load->getPointerOperand(), pointer) ? load : nullptr;
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || depth == 0 || isa<PHINode>(instruction))
    return nullptr;
  for (const Value *operand : instruction->operand_values())
    if (const LoadInst *load = findLoadIn(operand, pointer, depth - 1))
      return load;
  return nullptr;
}

bool isSameForLaunch(const Value *value, unsigned depth = searchDepth) {
  if (const auto *load = dyn_cast<LoadInst>(value))
    return isInArgumentBuffer(load->getPointerOperand());
  if (depth != 0 && isa<BinaryOperator, CastInst>(value))
    return all_of(cast<User>(value)->operand_values(),
                  [&](const Value *operand) { return isSameForLaunch(operand, depth - 1); });
  return isa<Constant>(value);
}

/// `if (seen[i] == 0) seen[i] = 1;` comes to the same, in whichever order threads take it.
bool onlyMarks(const StoreInst &store) {
  const BasicBlock *block = store.getParent();
  const BasicBlock *before = block->getSinglePredecessor();
  const auto *test = before ? dyn_cast<BranchInst>(before->getTerminator()) : nullptr;
  const auto isHarmless = [](const Instruction &instruction) {
    const auto *other = dyn_cast<StoreInst>(&instruction);
    return other ? isSameForLaunch(other->getValueOperand()) : !instruction.mayWriteToMemory();
  };
  return test && test->isConditional() && all_of(*block, isHarmless) &&
         block->getSingleSuccessor() && block->getSingleSuccessor()->hasNPredecessorsOrMore(2) &&
         findLoadIn(test->getCondition(), store.getPointerOperand());
}

uint32_t traitsOfAtomic(const Instruction &atomic) {
  const auto *update = dyn_cast<AtomicRMWInst>(&atomic);
  const auto *swap = dyn_cast<AtomicCmpXchgInst>(&atomic);
  const auto *store = dyn_cast<StoreInst>(&atomic);
  const AtomicOrdering ordering = update  ? update->getOrdering()
                                  : swap  ? swap->getSuccessOrdering()
                                  : store ? store->getOrdering()
                                          : AtomicOrdering::Monotonic;
  const bool modifies = swap || (update && update->getOperation() != AtomicRMWInst::Xchg);
  return trait::isAtomic | (isReleaseOrStronger(ordering) ? trait::releases : 0) |
         (modifies ? trait::modifies : 0);
}

} // namespace

Roles::Roles(Function &function, bool isPromoted) {
  numberBlocks(function, 0);
  numberBlocks(function, 1);
  Evolution evolution(function);
  measureDepths(function, evolution.dominators);
  for (Instruction &instruction : instructions(function))
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
      atomics.push_back(&instruction);
  for (Instruction &instruction : instructions(function))
    if (!accessesOf(instruction).empty())
      classify(instruction, evolution.dominators);
  for (const Loop *loop : evolution.loops.getLoopsInPreorder())
    classifyLoop(*loop, evolution, isPromoted);
}

/// In reverse post-order, of a search that takes the given side of each branch first.
void Roles::numberBlocks(Function &function, unsigned side) {
  SmallPtrSet<const BasicBlock *, 32> seen;
  SmallVector<std::pair<BasicBlock *, unsigned>> path{{&function.getEntryBlock(), 0}};
  uint32_t number = function.size();
  while (!path.empty()) {
    auto &[block, taken] = path.back();
    const unsigned count = block->getTerminator()->getNumSuccessors();
    if (taken == count) {
      orders[block][side] = number--;
      path.pop_back();
      continue;
    }
    BasicBlock *next = block->getTerminator()->getSuccessor(side == 0 ? taken : count - 1 - taken);
    ++taken;
    if (seen.insert(next).second)
      path.emplace_back(next, 0);
  }
}

void Roles::measureDepths(Function &function, const DominatorTree &dominators) {
  const PostDominatorTree postDominators(function);
  for (const DomTreeNode *node : depth_first(dominators.getRootNode()))
    if (const DomTreeNode *above = node->getIDom())
      depths[node->getBlock()] =
          depths.lookup(above->getBlock()) +
          (postDominators.dominates(node->getBlock(), above->getBlock()) ? 0 : 1);
}

void Roles::classify(Instruction &access, const DominatorTree &dominators) {
  uint32_t found = (access.isVolatile() ? trait::isVolatile : 0) |
                   (access.isAtomic() ? traitsOfAtomic(access) : 0) |
                   (isPoll(access) ? trait::acquires : 0) |
                   (access.hasMetadata(mark::assigns) ? trait::assigns : 0);
  if (const auto *store = dyn_cast<StoreInst>(&access)) {
    updates[store] = findLoadIn(store->getValueOperand(), store->getPointerOperand());
    found |= onlyMarks(*store) ? trait::marks : 0;
  } else if (const auto *load = dyn_cast<LoadInst>(&access)) {
    // A look before an atomic only saves it work, or gives a swap its first guess.
    if (any_of(atomics, [&](Instruction *atomic) {
          return looksSame(accessesOf(*atomic).front().pointer, load->getPointerOperand()) &&
                 dominators.dominates(load, atomic);
        }))
      found |= trait::isAtomic;
  }
  traits[&access] = found;
}

void Roles::classifyLoop(const Loop &loop, Evolution &evolution, bool isPromoted) {
  const bool isEndless =
      isa<SCEVCouldNotCompute>(evolution.scalars.getSymbolicMaxBackedgeTakenCount(&loop));
  const bool waits = !isPromoted || findAwaitedRead(loop, evolution) != nullptr;
  for (BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (isPoll(instruction))
        traits[&instruction] |= (waits ? trait::isAtomic : 0) | (isEndless ? trait::mayWait : 0);
  if (const Instruction *read = findIdleRead(loop, evolution))
    traits[read] |= trait::mayWait;
}

} // namespace crosslane
