#include "backend/cpu/WaitLoops.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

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

} // namespace crosslane
