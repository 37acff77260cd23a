#include "backend/vector/prepare/Passes.h"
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

/// Ranks rise in program order, so lanes at two collectives never wait for each other.
void awaitSuspendedLanes(Instruction &collective, uint32_t rank) {
  BasicBlock *test = collective.getParent()->splitBasicBlock(&collective, "await");
  BasicBlock *meet = test->splitBasicBlock(&collective, "meet");
  BasicBlock *aside = BasicBlock::Create(test->getContext(), "aside", test->getParent(), meet);
  test->getTerminator()->eraseFromParent();
  IRBuilder<> builder(test);
  Value *awaits = createOperation(builder, Op::AwaitsSuspended,
                                  {collective.getOperand(0), builder.getInt32(rank)});
  builder.CreateCondBr(builder.CreateIsNotNull(awaits), aside, meet);
  builder.SetInsertPoint(aside);
  createOperation(builder, Op::Suspend, builder.getInt32(rank));
  builder.CreateBr(test);
}

SmallVector<Wait> findWaits(Kernel &kernel) {
  Evolution evolution(*kernel.function);
  SmallVector<Wait> waits;
  for (const Loop *loop : evolution.loops.getLoopsInPreorder()) {
    if (const Instruction *read = findAwaitedRead(*loop, evolution)) {
      kernel.remark(*read, "a loop may wait for another thread, so its lanes take turns");
      waits.push_back({loop->getLoopPreheader(), loop->getHeader(),
                       isa<LoadInst>(read) ? tripsBeforeSuspending : attemptsBeforeSuspending});
    }
  }
  return waits;
}

} // namespace

void suspendWaits(Kernel &kernel) {
  const SmallVector<Wait> waits = findWaits(kernel);
  if (waits.empty())
    return;
  for (const Wait &wait : waits)
    suspendAfterTrips(wait);
  SmallVector<Instruction *> collectives;
  for (BasicBlock *block : ReversePostOrderTraversal(kernel.function))
    for (Instruction &instruction : *block)
      if (isMaskedCollective(&instruction))
        collectives.push_back(&instruction);
  for (const auto [index, collective] : enumerate(collectives))
    awaitSuspendedLanes(*collective, index + 1);
}

} // namespace crosslane
