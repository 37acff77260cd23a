#include "backend/cpu/Access.h"
#include "backend/cpu/Evolution.h"
#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/analysis/LaneSteps.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/prepare/Strides.h"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

using namespace llvm;

namespace crosslane {
namespace {

/// With more work than this for each scattered access, vector arithmetic pays for the idle lanes.
constexpr size_t instructionsPerAccess = 12;

bool startsFromData(const SCEV *address) {
  return SCEVExprContains(address, [](const SCEV *part) {
    const auto *unknown = dyn_cast<SCEVUnknown>(part);
    const auto *load = unknown ? dyn_cast<LoadInst>(unknown->getValue()) : nullptr;
    return load && !isInArgumentBuffer(load->getPointerOperand());
  });
}

/// Whether the instruction needs nothing of the gang, and cannot wait for it.
bool standsAlone(Instruction &instruction, bool isCounted) {
  if (isa<CallInst>(instruction))
    return isa<IntrinsicInst>(instruction) && !instruction.mayReadOrWriteMemory();
  return !instruction.isVolatile() && !isa<FenceInst>(instruction) &&
         (isCounted || !instruction.isAtomic()) &&
         all_of(accessesOf(instruction), [](const Access &access) {
           return none_of(objectsOf(access.pointer), [](const Value *object) {
             return isa<AllocaInst>(object) || mayBeShared(object);
           });
         });
}

bool walksList(const Loop &loop, ScalarEvolution &scalars, function_ref<LaneSteps &()> steps) {
  const bool isCounted = scalars.hasLoopInvariantBackedgeTakenCount(&loop);
  size_t size = 0;
  bool walks = false;
  SmallVector<Instruction *> accesses;
  for (BasicBlock *block : loop.blocks()) {
    size += block->size();
    for (Instruction &instruction : *block) {
      if (!standsAlone(instruction, isCounted))
        return false;
      if (isa<LoadInst, StoreInst>(instruction))
        accesses.push_back(&instruction);
    }
  }
  erase_if(accesses, [&](const Instruction *access) { return !steps().isScattered(*access); });
  for (Instruction *access : accesses)
    walks |= isa_and_present<SCEVConstant>(strideOf(*access, loop, scalars)) &&
             startsFromData(scalars.getSCEV(getLoadStorePointerOperand(access)));
  return walks && size <= accesses.size() * instructionsPerAccess &&
         steps().losesLanes(loop.getHeader());
}

} // namespace

void outlineListWalks(Kernel &kernel) {
  std::vector<SmallVector<BasicBlock *>> chosen;
  {
    Evolution evolution(*kernel.function);
    std::optional<LaneSteps> steps;
    const auto analysis = [&]() -> LaneSteps & { return steps ? *steps : steps.emplace(kernel); };
    for (const Loop *loop : evolution.loops.getLoopsInPreorder())
      if (loop->isInnermost() && loop->getUniqueExitBlock() &&
          walksList(*loop, evolution.scalars, analysis))
        chosen.emplace_back(loop->getBlocks());
  }
  for (const SmallVector<BasicBlock *> &blocks : chosen) {
    kernel.remark(*blocks.front()->getTerminator(),
                  "each thread walks a list of its own, so the loop runs one thread at a time");
    if (Function *walk =
            CodeExtractor(blocks).extractCodeRegion(CodeExtractorAnalysisCache(*kernel.function))) {
      walk->setNotConvergent();
      walk->addFnAttr(Attribute::AlwaysInline);
    }
  }
  if (chosen.empty())
    return;
  for (Instruction &instruction : make_early_inc_range(instructions(*kernel.function)))
    if (isa<LifetimeIntrinsic>(instruction))
      instruction.eraseFromParent();
  runPasses(kernel, *kernel.function, "loop-simplify,lcssa");
}

} // namespace crosslane
