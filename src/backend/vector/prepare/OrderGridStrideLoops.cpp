#include "backend/vector/prepare/Evolution.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Enough to cover the memory's latency with a block of a few hundred threads.
constexpr uint64_t tripsAhead = 2;

bool isGridSize(const SCEV *expression) {
  const auto *unknown = dyn_cast<SCEVUnknown>(expression);
  return unknown && isOperation(unknown->getValue(), Op::GridSize);
}

/// The bytes by which an address moves on each trip, if that depends on the grid's size.
const SCEV *gridStrideOf(const SCEV *address, const Loop &loop, ScalarEvolution &scalars) {
  Type *bytes = Type::getInt64Ty(loop.getHeader()->getContext());
  if (const auto *counter = dyn_cast<SCEVAddRecExpr>(address)) {
    const SCEV *step = counter->getStepRecurrence(scalars);
    return counter->getLoop() == &loop && counter->isAffine() && SCEVExprContains(step, isGridSize)
               ? scalars.getNoopOrSignExtend(step, bytes)
               : nullptr;
  }
  if (!isa<SCEVAddExpr, SCEVMulExpr, SCEVSignExtendExpr, SCEVZeroExtendExpr>(address))
    return nullptr;
  const auto moving = make_filter_range(address->operands(), [&](const SCEV *operand) {
    return !scalars.isLoopInvariant(operand, &loop);
  });
  const SCEV *stride = hasSingleElement(moving) ? gridStrideOf(*moving.begin(), loop, scalars) : nullptr;
  if (stride && isa<SCEVMulExpr>(address))
    for (const SCEV *factor : address->operands())
      if (factor != *moving.begin())
        stride = scalars.getMulExpr(stride, scalars.getNoopOrSignExtend(factor, bytes));
  return stride;
}

/// Whether the loop has any grid-stride access.
bool prefetchLaterTrips(const Loop &loop, ScalarEvolution &scalars) {
  SCEVExpander expander(scalars, "stride");
  bool found = false;
  for (BasicBlock *block : loop.blocks()) {
    for (Instruction &instruction : *block) {
      Value *pointer = getLoadStorePointerOperand(&instruction);
      const SCEV *stride = pointer ? gridStrideOf(scalars.getSCEV(pointer), loop, scalars) : nullptr;
      Instruction *before = loop.getLoopPreheader()->getTerminator();
      found |= stride != nullptr;
      if (!stride || !expander.isSafeToExpandAt(stride, before))
        continue;
      IRBuilder<> builder(&instruction);
      Value *ahead = builder.CreateMul(expander.expandCodeFor(stride, nullptr, before), builder.getInt64(tripsAhead));
      createOperation(builder, Op::Prefetch,
                      builder.CreatePtrAdd(builder.CreateAddrSpaceCast(pointer, builder.getPtrTy()), ahead));
    }
  }
  return found;
}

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
    const auto [going, stillGoing] = carry(builder.getInt32(1));
    merge(stillGoing, builder.getInt32(0), builder.getInt32(0), builder.getInt32(1));
    builder.SetInsertPoint(offer);
    builder.CreateCondBr(builder.CreateIsNotNull(going), header, meet);
    builder.SetInsertPoint(meet);
    builder.CreateCondBr(builder.CreateIsNotNull(createOperation(builder, Op::BarrierCount, stillGoing)), offer, after);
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
         postDominators.dominates(loop.getLoopPreheader(), &entry) &&
         none_of(loop.blocks(), [](BasicBlock *block) { return any_of(make_pointer_range(*block), isBarrier); });
}

} // namespace

void orderGridStrideLoops(Kernel &kernel) {
  const uint32_t threads = kernel.blockThreads();
  if (!callsOf(kernel.module, Op::Suspend).empty() || (threads != 0 && threads <= kernel.descriptor.width))
    return;
  Evolution evolution(*kernel.function);
  const PostDominatorTree postDominators(*kernel.function);
  SmallVector<const Loop *> chosen;
  for (const Loop *loop : evolution.loops)
    if (isPassedByAll(*loop, postDominators) && prefetchLaterTrips(*loop, evolution.scalars))
      chosen.push_back(loop);
  for (const Loop *loop : chosen)
    TripWrapper(*loop).run();
}

} // namespace crosslane
