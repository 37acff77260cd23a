#include "backend/vector/widen/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace crosslane {
namespace {

void bringAlongside(Use &use) {
  auto *user = cast<Instruction>(use.getUser());
  auto *step = dyn_cast<Instruction>(use.get());
  if (!step || !isa<GetElementPtrInst, SExtInst, ZExtInst>(step) || !step->getType()->isVectorTy())
    return;
  Instruction *copy = step->clone();
  copy->insertBefore(user->getIterator());
  use.set(copy);
  if (isa<GetElementPtrInst>(copy))
    for (Use &operand : copy->operands())
      bringAlongside(operand);
  RecursivelyDeleteTriviallyDeadInstructions(step);
}

} // namespace

void narrowGathers(Kernel &kernel) {
  SmallVector<Use *> addresses;
  for (Instruction &instruction : instructions(*kernel.function)) {
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (call && call->getIntrinsicID() == Intrinsic::masked_gather)
      addresses.push_back(&call->getArgOperandUse(0));
    else if (call && call->getIntrinsicID() == Intrinsic::masked_scatter)
      addresses.push_back(&call->getArgOperandUse(1));
  }
  for (Use *address : addresses)
    bringAlongside(*address);
}

} // namespace crosslane
