#include "backend/vector/regions/Regions.h"

#include "backend/cpu/LlvmPasses.h"
#include "backend/cpu/Replace.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/regions/SaveAcrossCuts.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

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

/// Copies the code that a thread reaches from one block without passing a cut.
class RegionCopier {
public:
  RegionCopier(Function &kernel, ArrayRef<BranchInst *> cuts, std::vector<Region> &regions)
      : kernel(kernel), cuts(cuts), regions(regions), builder(kernel.getContext()) {}

  void copy(Region &region, BasicBlock *start) {
    region.function = Function::Create(kernel.getFunctionType(), GlobalValue::InternalLinkage,
                                       "crosslane.region", kernel.getParent());
    region.function->copyAttributesFrom(&kernel);
    copyBlocks(*region.function, start);
    BasicBlock *leave = addBlock(region, "leave");
    BasicBlock *stop = addBlock(region, "stop");
    region.end = addBlock(region, "end");
    builder.SetInsertPoint(region.end);
    builder.CreateRetVoid();
    builder.SetInsertPoint(leave);
    builder.CreateBr(region.end);
    builder.SetInsertPoint(stop);
    nextState = builder.CreatePHI(builder.getInt32Ty(), 2);
    createOperation(builder, Op::ResumeAt, nextState);
    builder.CreateBr(region.end);
    redirectExits(region, leave);
    region.stop = region.successors.empty() ? nullptr : stop;
    if (!region.stop && pred_empty(leave))
      region.end = nullptr;
    EliminateUnreachableBlocks(*region.function);
  }

private:
  static BasicBlock *addBlock(const Region &region, StringRef name) {
    return BasicBlock::Create(region.function->getContext(), name, region.function);
  }

  void copyBlocks(Function &function, BasicBlock *start) {
    reached.insert(&kernel.getEntryBlock());
    reached.insert(start);
    for (size_t index = 1; index < reached.size(); ++index)
      if (!is_contained(cuts, reached[index]->getTerminator()))
        reached.insert_range(successors(reached[index]));
    copies[kernel.getArg(0)] = function.getArg(0);
    SmallVector<BasicBlock *> blocks;
    for (BasicBlock *block : reached) {
      blocks.push_back(CloneBasicBlock(block, copies, "", &function));
      copies[block] = blocks.back();
      for (PHINode &phi : blocks.back()->phis())
        phi.removeIncomingValueIf(
            [&](unsigned edge) { return !reached.contains(phi.getIncomingBlock(edge)); }, false);
    }
    blocks.front()->getTerminator()->setSuccessor(0, start);
    remapInstructionsInBlocks(blocks, copies);
  }

  void redirectExits(Region &region, BasicBlock *leave) {
    for (BasicBlock *block : reached) {
      auto *copy = cast<BasicBlock>(copies[block]);
      const auto *cut = find(cuts, block->getTerminator());
      if (cut == cuts.end() && !succ_empty(block))
        continue;
      copy->getTerminator()->eraseFromParent();
      builder.SetInsertPoint(copy);
      builder.CreateBr(cut == cuts.end() ? leave : nextState->getParent());
      if (cut != cuts.end()) {
        region.successors.push_back(cut - cuts.begin() + 1);
        nextState->addIncoming(builder.getInt32(regions[region.successors.back()].state), copy);
      }
    }
  }

  Function &kernel;
  ArrayRef<BranchInst *> cuts;
  std::vector<Region> &regions;
  IRBuilder<> builder;
  SetVector<BasicBlock *> reached;
  ValueToValueMapTy copies;
  PHINode *nextState = nullptr;
};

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
  for (const auto [index, region] : enumerate(all)) {
    BasicBlock *start = index == 0 ? function.getEntryBlock().getSingleSuccessor()
                                   : cuts[index - 1]->getSuccessor(0);
    RegionCopier(function, cuts, all).copy(region, start);
    runPasses(kernel, *region.function, "mem2reg");
    dropIdleStores(*region.function, slots);
    runPasses(kernel, *region.function, "dce");
    structureLoops(kernel, *region.function);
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
