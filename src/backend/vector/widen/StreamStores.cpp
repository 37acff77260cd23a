#include "backend/cpu/Target.h"
#include "backend/vector/widen/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

void requireAlignment(StoreInst &store, Align alignment) {
  IRBuilder<> builder(&store);
  Value *address = builder.CreatePtrToInt(store.getPointerOperand(), builder.getInt64Ty());
  Instruction *ifAligned = nullptr;
  Instruction *otherwise = nullptr;
  SplitBlockAndInsertIfThenElse(
      builder.CreateIsNull(builder.CreateAnd(address, alignment.value() - 1)), store.getIterator(),
      &ifAligned, &otherwise, MDBuilder(store.getContext()).createLikelyBranchWeights());
  Instruction *plain = store.clone();
  plain->setMetadata(LLVMContext::MD_nontemporal, nullptr);
  plain->insertBefore(otherwise->getIterator());
  store.setAlignment(alignment);
  store.moveBefore(ifAligned->getIterator());
}

} // namespace

void streamStores(Kernel &kernel) {
  SmallVector<StoreInst *> stores;
  SmallVector<Instruction *> returns;
  for (Instruction &instruction : instructions(*kernel.function)) {
    if (isa<StoreInst>(instruction) && instruction.hasMetadata(LLVMContext::MD_nontemporal))
      stores.push_back(cast<StoreInst>(&instruction));
    else if (isa<ReturnInst>(instruction))
      returns.push_back(&instruction);
  }
  if (stores.empty())
    return;
  for (StoreInst *store : stores)
    requireAlignment(*store, Align(kernel.instructionSet.lanes * sizeof(float)));
  for (Instruction *end : returns) {
    IRBuilder<> builder(end);
    createStreamFence(builder);
  }
}

} // namespace crosslane
