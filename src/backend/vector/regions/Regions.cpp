#include "backend/vector/regions/Regions.h"

#include "backend/Replace.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/regions/CopyRegion.h"
#include "backend/vector/regions/SaveAcrossCuts.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

void separateVotes(Module &module) {
  replaceOperation(module, Op::BarrierCount, [](IRBuilderBase &builder, CallInst &call) {
    createOperation(builder, Op::Vote, call.getArgOperand(0));
    createOperation(builder, Op::Barrier);
    return createOperation(builder, Op::VoteCount);
  });
}

/// Ends a block at each cut. Gives the branches, and adds the regions that they lead to.
SmallVector<BranchInst *> splitAtCuts(Function &function, std::vector<Region> &regions) {
  SmallVector<CallInst *> calls;
  for (BasicBlock *block : ReversePostOrderTraversal(&function))
    for (Instruction &instruction : *block)
      if (isOperation(&instruction, Op::Barrier) || isOperation(&instruction, Op::Suspend))
        calls.push_back(cast<CallInst>(&instruction));
  SmallVector<BranchInst *> cuts;
  for (CallInst *call : calls) {
    const uint32_t reason = isBarrier(call) ? threadState::atBarrier
                                            : constantOperand(*call, 0) << threadState::rankShift;
    regions.push_back({.state = static_cast<uint32_t>(regions.size()) | reason});
    BasicBlock *before = call->getParent();
    before->splitBasicBlock(call, "resume");
    cuts.push_back(cast<BranchInst>(before->getTerminator()));
    call->eraseFromParent();
  }
  return cuts;
}

/// A value that a region only carries along is in its slot already.
void dropIdleStores(Function &function, ArrayRef<GlobalVariable *> slots) {
  const SmallPtrSet<const Value *, 32> isSlot(from_range, slots);
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *store = dyn_cast<StoreInst>(&instruction);
    if (!store || !isSlot.contains(store->getPointerOperand()))
      continue;
    const auto *load = dyn_cast<LoadInst>(store->getValueOperand());
    if (load && load->getPointerOperand() == store->getPointerOperand())
      store->eraseFromParent();
  }
}

/// Exit phis would hide that a value was made before its loop, and can be made again.
void foldTrivialPhis(Function &function) {
  for (BasicBlock &block : function) {
    for (PHINode &phi : make_early_inc_range(block.phis())) {
      if (phi.getNumIncomingValues() == 1) {
        phi.replaceAllUsesWith(phi.getIncomingValue(0));
        phi.eraseFromParent();
      }
    }
  }
}

} // namespace

Regions::Regions(Kernel &kernel) : all(1) {
  Function &function = *kernel.function;
  separateVotes(kernel.module);
  foldTrivialPhis(function);
  const SmallVector<BranchInst *> cuts = splitAtCuts(function, all);
  slots = saveAcrossCuts(function, cuts);
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (Loop *loop : loops)
    formLCSSARecursively(*loop, dominators, &loops, nullptr);
  for (const auto [index, region] : enumerate(all)) {
    BasicBlock *start = index == 0 ? function.getEntryBlock().getSingleSuccessor()
                                   : cuts[index - 1]->getSuccessor(0);
    copyRegion(region, start, {loops, cuts, all});
    runPasses(kernel, *region.function, "mem2reg");
    dropIdleStores(*region.function, slots);
    runPasses(kernel, *region.function, "dce,loop-simplify,lcssa");
  }
  function.eraseFromParent();
  kernel.function = nullptr;
}

Regions::~Regions() {
  for (const Region &region : all)
    region.function->eraseFromParent();
  for (GlobalVariable *slot : slots)
    slot->eraseFromParent();
}

} // namespace crosslane
