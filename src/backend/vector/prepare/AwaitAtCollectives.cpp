#include "backend/vector/analysis/Linearisation.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/prepare/SplitMeetings.h"
#include "ir/Operations.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace crosslane {
namespace {

/// The code after a cut that threads may skip is copied into the region before it. With more
/// collectives than this the copies would take minutes to compile, so no thread skips their cuts.
constexpr size_t mostWithOptionalCuts = 8;

using Collectives = SmallPtrSet<const Instruction *, 4>;

/// Whether all the lanes of the first node come to the second, and no others do.
bool haveSameLanes(unsigned first, unsigned second, const BlockOrder &order,
                   const Linearisation &plan) {
  while (second > first && plan.hasLanesOfAnchor(second))
    second = order.anchorOf(second);
  return second == first;
}

/// The collectives whose lanes are sure to be there: they met at the one before, under the same
/// mask, and none of them can have stopped or turned off since.
Collectives findFollowers(const Kernel &kernel, const Collectives &split) {
  const ShapeAnalysis shapes(*kernel.function, ShapeScope::block());
  const Linearisation plan(shapes);
  const BlockOrder &order = shapes.order();
  Collectives followers;
  const Instruction *last = nullptr;
  for (const auto [index, node] : enumerate(order.nodes())) {
    if (!node.block)
      continue;
    for (const Instruction &instruction : *node.block) {
      if (isBarrier(&instruction) || isOperation(&instruction, Op::Suspend) ||
          split.contains(&instruction)) {
        last = nullptr;
      } else if (isMaskedCollective(&instruction)) {
        if (last && last->getOperand(0) == instruction.getOperand(0) &&
            haveSameLanes(order.indexOf(last->getParent()), index, order, plan))
          followers.insert(&instruction);
        last = &instruction;
      }
    }
  }
  return followers;
}

/// Suspends the lanes before the instruction, for as long as the operation says that they wait.
void suspendWhile(Instruction &instruction, Op awaits, ArrayRef<Value *> operands, uint32_t rank,
                  bool atLeastOnce) {
  BasicBlock *before = instruction.getParent();
  BasicBlock *test = before->splitBasicBlock(&instruction, "await");
  BasicBlock *meet = test->splitBasicBlock(&instruction, "meet");
  BasicBlock *aside = BasicBlock::Create(test->getContext(), "aside", test->getParent(), meet);
  test->getTerminator()->eraseFromParent();
  IRBuilder<> builder(test);
  builder.CreateCondBr(builder.CreateIsNotNull(createOperation(builder, awaits, operands)), aside,
                       meet);
  builder.SetInsertPoint(aside);
  createOperation(builder, Op::Suspend, builder.getInt32(rank));
  builder.CreateBr(test);
  if (atLeastOnce)
    before->getTerminator()->setSuccessor(0, aside);
}

/// Ranks rise in program order, so lanes at two collectives never wait for each other.
void awaitSuspendedLanes(CallInst &collective, uint32_t rank, bool alwaysStops) {
  Value *own = ConstantInt::get(Type::getInt32Ty(collective.getContext()), rank);
  suspendWhile(collective, Op::AwaitsSuspended, {collective.getArgOperand(0), own}, rank,
               alwaysStops);
}

void meetByPost(CallInst &collective, bool alwaysStops) {
  IRBuilder<> builder(&collective);
  const auto operand = [&](unsigned index) {
    return index < collective.arg_size() ? collective.getArgOperand(index) : builder.getInt32(0);
  };
  createOperation(builder, Op::Post, {operand(1), operand(2)});
  const abi::Collective kind = isOperation(&collective, Op::WarpShuffle) ? abi::Collective::Shuffle
                                                                         : abi::Collective::Ballot;
  suspendWhile(collective, Op::AwaitsMeeting,
               {operand(0), builder.getInt32(static_cast<uint32_t>(kind))}, 0, alwaysStops);
  builder.SetInsertPoint(&collective);
  if (!collective.use_empty())
    collective.replaceAllUsesWith(
        builder.CreateTrunc(createOperation(builder, Op::MeetingResult), collective.getType()));
  collective.eraseFromParent();
}

} // namespace

void awaitAtCollectives(Kernel &kernel) {
  const Collectives split = findSplitMeetings(kernel);
  if (callsOf(kernel.module, Op::Suspend).empty() && split.empty())
    return;
  const Collectives followers = findFollowers(kernel, split);
  SmallVector<CallInst *> collectives;
  for (BasicBlock *block : ReversePostOrderTraversal(kernel.function))
    for (Instruction &instruction : *block)
      if (isMaskedCollective(&instruction))
        collectives.push_back(cast<CallInst>(&instruction));
  const bool alwaysStops = collectives.size() > mostWithOptionalCuts;
  for (const auto [index, collective] : enumerate(collectives)) {
    if (split.contains(collective)) {
      kernel.remark(*collective,
                    "lanes may meet here from two sides of a branch, so they take turns");
      meetByPost(*collective, alwaysStops);
    } else if (!followers.contains(collective)) {
      awaitSuspendedLanes(*collective, index + 1, alwaysStops);
    }
  }
}

} // namespace crosslane
