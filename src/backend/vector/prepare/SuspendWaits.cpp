#include "backend/vector/prepare/Passes.h"
#include "backend/vector/prepare/SplitMeetings.h"
#include "backend/vector/prepare/WaitLoops.h"
#include "ir/Operations.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

// Suspending gives up lockstep with the lanes that have left the loop, so a short wait is sat
// out. A lock's holder is mostly among those lanes, and each attempt is a locked instruction.
constexpr unsigned tripsBeforeSuspending = 16;
constexpr unsigned attemptsBeforeSuspending = 2;

/// The code after a cut that threads may skip is copied into the region before it. Past this many
/// such cuts the copies would take minutes to compile, so every thread stops at each.
constexpr size_t maxOptionalCuts = 8;

struct Wait {
  BasicBlock *preheader;
  BasicBlock *header;
  unsigned trips;
};

void suspendAfterTrips(const Wait &wait) {
  BasicBlock *latch = *find_if(predecessors(wait.header),
                               [&](const BasicBlock *block) { return block != wait.preheader; });
  BasicBlock *end = SplitBlockPredecessors(wait.header, latch, ".end");
  IRBuilder<> builder(&wait.header->front());
  PHINode *trips = builder.CreatePHI(builder.getInt32Ty(), 2, "trips");
  Instruction *backEdge = end->getTerminator();
  builder.SetInsertPoint(backEdge);
  Value *counted = builder.CreateAdd(trips, builder.getInt32(1));
  Instruction *aside = SplitBlockAndInsertIfThen(
      builder.CreateICmpEQ(counted, builder.getInt32(wait.trips)), backEdge->getIterator(), false);
  builder.SetInsertPoint(aside);
  createOperation(builder, Op::Suspend, builder.getInt32(0));
  builder.SetInsertPoint(backEdge);
  PHINode *next = builder.CreatePHI(builder.getInt32Ty(), 2);
  next->addIncoming(counted, end);
  next->addIncoming(builder.getInt32(0), aside->getParent());
  trips->addIncoming(builder.getInt32(0), wait.preheader);
  trips->addIncoming(next, backEdge->getParent());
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

SmallVector<Wait> findWaits(Kernel &kernel) {
  Evolution evolution(*kernel.function);
  SmallVector<Wait> waits;
  for (const Loop *loop : evolution.loops.getLoopsInPreorder()) {
    const Instruction *read = findAwaitedRead(*loop, evolution);
    // Unless it is watched, such a loop reads only once, as on a GPU.
    if (!read && kernel.sites)
      read = findIdleRead(*loop, evolution);
    if (read) {
      kernel.remark(*read, "a loop may wait for another thread, so its lanes take turns");
      waits.push_back({loop->getLoopPreheader(), loop->getHeader(),
                       isa<LoadInst>(read) ? tripsBeforeSuspending : attemptsBeforeSuspending});
    }
  }
  return waits;
}

} // namespace

void suspendWaits(Kernel &kernel) {
  for (const Wait &wait : findWaits(kernel))
    suspendAfterTrips(wait);
}

void awaitAtCollectives(Kernel &kernel) {
  const auto split = findSplitMeetings(kernel);
  if (callsOf(kernel.module, Op::Suspend).empty() && split.empty())
    return;
  SmallVector<CallInst *> collectives;
  for (BasicBlock *block : ReversePostOrderTraversal(kernel.function))
    for (Instruction &instruction : *block)
      if (isMaskedCollective(&instruction))
        collectives.push_back(cast<CallInst>(&instruction));
  const bool alwaysStops = collectives.size() > maxOptionalCuts;
  for (const auto [index, collective] : enumerate(collectives)) {
    if (split.contains(collective)) {
      kernel.remark(*collective,
                    "lanes may meet here from two sides of a branch, so they take turns");
      meetByPost(*collective, alwaysStops);
    } else {
      awaitSuspendedLanes(*collective, index + 1, alwaysStops);
    }
  }
}

} // namespace crosslane
