#include "backend/vector/prepare/Passes.h"
#include "backend/vector/prepare/Strides.h"
#include "ir/Operations.h"

#include <llvm/Analysis/PostDominators.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Wraps each trip in a test of whether the thread is still going, and ends it with a barrier.
class TripWrapper {
public:
  explicit TripWrapper(const Loop &loop)
      : preheader(loop.getLoopPreheader()), header(loop.getHeader()), latch(loop.getLoopLatch()),
        leave(loop.getUniqueExitBlock()), builder(header->getContext()),
        after(leave->splitBasicBlock(leave->getFirstNonPHIIt(), "after")), offer(addBlock("offer")),
        meet(addBlock("meet")) {}

  void run() {
    preheader->getTerminator()->replaceSuccessorWith(header, offer);
    latch->getTerminator()->replaceSuccessorWith(header, meet);
    leave->getTerminator()->replaceSuccessorWith(after, meet);
    for (PHINode &value : make_early_inc_range(header->phis()))
      carryCounter(value);
    for (PHINode &result : leave->phis())
      carryResult(result);
    const auto [going, stillGoing] = carry(builder.getTrue());
    merge(stillGoing, builder.getFalse(), builder.getFalse(), builder.getTrue());
    builder.SetInsertPoint(offer);
    builder.CreateCondBr(going, header, meet);
    builder.SetInsertPoint(meet);
    builder.CreateCondBr(
        builder.CreateIsNotNull(createOperation(
            builder, Op::BarrierCount, builder.CreateZExt(stillGoing, builder.getInt32Ty()))),
        offer, after);
  }

private:
  BasicBlock *addBlock(StringRef name) const {
    return BasicBlock::Create(header->getContext(), name, header->getParent());
  }

  /// A value before a trip and after it.
  std::pair<PHINode *, PHINode *> carry(Value *initial) const {
    PHINode *before = PHINode::Create(initial->getType(), 2, "", offer);
    PHINode *next = PHINode::Create(initial->getType(), 3, "", meet);
    before->addIncoming(initial, preheader);
    before->addIncoming(next, meet);
    return {before, next};
  }

  void merge(PHINode *next, Value *ifGone, Value *ifLeaving, Value *ifGoing) const {
    next->addIncoming(ifGone, offer);
    next->addIncoming(ifLeaving, leave);
    next->addIncoming(ifGoing, latch);
  }

  /// Threads that have left hold nothing in a value that is not a result, so it can stay uniform.
  void carryCounter(PHINode &value) {
    const auto [before, next] = carry(value.getIncomingValueForBlock(preheader));
    Value *kept = PoisonValue::get(value.getType());
    for (PHINode &result : make_early_inc_range(leave->phis())) {
      if (result.hasConstantValue() == &value) {
        kept = before;
        result.replaceAllUsesWith(next);
        result.eraseFromParent();
      }
    }
    merge(next, kept, kept, value.getIncomingValueForBlock(latch));
    value.replaceAllUsesWith(before);
    value.eraseFromParent();
  }

  void carryResult(PHINode &result) {
    Value *unset = PoisonValue::get(result.getType());
    const auto [before, next] = carry(unset);
    result.replaceAllUsesWith(next);
    merge(next, before, &result, unset);
  }

  BasicBlock *preheader;
  BasicBlock *header;
  BasicBlock *latch;
  BasicBlock *leave;
  IRBuilder<> builder;
  BasicBlock *after;
  BasicBlock *offer;
  BasicBlock *meet;
};

/// Whether every thread comes to the loop just once, so that a barrier in it is harmless.
bool isPassedByAll(const Loop &loop, const PostDominatorTree &postDominators) {
  const BasicBlock &entry = loop.getHeader()->getParent()->getEntryBlock();
  return loop.isInnermost() && loop.getUniqueExitBlock() &&
         postDominators.dominates(loop.getLoopPreheader(), &entry) && !hasBarrier(loop);
}

} // namespace

void orderGridStrideLoops(Kernel &kernel) {
  const uint32_t threads = kernel.blockThreads();
  if (!callsOf(kernel.module, Op::Suspend).empty() ||
      (threads != 0 && threads <= kernel.descriptor.width))
    return;
  Evolution evolution(*kernel.function);
  const PostDominatorTree postDominators(*kernel.function);
  SmallVector<const Loop *> chosen;
  for (const Loop *loop : evolution.loops)
    if (isPassedByAll(*loop, postDominators) && stridesByGrid(*loop, evolution.scalars))
      chosen.push_back(loop);
  for (const Loop *loop : chosen)
    TripWrapper(*loop).run();
}

} // namespace crosslane
