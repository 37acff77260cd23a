#include "backend/vector/analysis/ShapeAnalysis.h"
#include "backend/vector/prepare/Passes.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace crosslane {
namespace {

struct Induction {
  PHINode *counter;
  Instruction *update;
  const Loop *loop;
};

bool addsUniformStep(const PHINode &counter, const Instruction &update,
                     const ShapeAnalysis &shapes) {
  const bool isSum = update.getOpcode() == Instruction::Add;
  if (!isSum && !isa<GetElementPtrInst>(update))
    return false;
  const unsigned position = isSum && update.getOperand(1) == &counter ? 1 : 0;
  return update.getOperand(position) == &counter && all_of(update.operands(), [&](const Use &use) {
           return use.getOperandNo() == position || shapes[use.get()].isUniform();
         });
}

void split(const Induction &induction) {
  const auto [counter, update, loop] = induction;
  IRBuilder<> builder(update);
  Value *step = isa<GetElementPtrInst>(update)
                    ? emitGEPOffset(&builder, update->getDataLayout(), update, true)
                    : update->getOperand(update->getOperand(0) == counter ? 1 : 0);
  PHINode *distance = PHINode::Create(step->getType(), 2, "distance", counter->getIterator());
  distance->addIncoming(Constant::getNullValue(step->getType()), loop->getLoopPreheader());
  distance->addIncoming(builder.CreateAdd(distance, step), loop->getLoopLatch());

  builder.SetInsertPoint(loop->getHeader(), loop->getHeader()->getFirstInsertionPt());
  Value *first = counter->getIncomingValueForBlock(loop->getLoopPreheader());
  counter->replaceAllUsesWith(first->getType()->isPointerTy()
                                  ? builder.CreatePtrAdd(first, distance)
                                  : builder.CreateAdd(first, distance));
  counter->eraseFromParent();
}

} // namespace

void splitInductions(Kernel &kernel) {
  const ShapeAnalysis shapes(*kernel.function, ShapeScope::block());
  SmallVector<Induction> inductions;
  for (const Loop *loop : shapes.order().loops().getLoopsInPreorder()) {
    for (PHINode &counter : loop->getHeader()->phis()) {
      auto *update = dyn_cast<Instruction>(counter.getIncomingValueForBlock(loop->getLoopLatch()));
      if (update && !shapes[&counter].isUniform() && addsUniformStep(counter, *update, shapes))
        inductions.push_back({&counter, update, loop});
    }
  }
  for (const Induction &induction : inductions)
    split(induction);
}

} // namespace crosslane
