#include "backend/cpu/Access.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

bool isSeenByOtherLanes(Instruction &instruction, bool hasShared) {
  return instruction.isVolatile() || instruction.isAtomic() ||
         (hasShared && any_of(accessesOf(instruction), [](const Access &access) {
            return any_of(objectsOf(access.pointer), mayBeShared);
          }));
}

/// Whether no lane can tell another anything while the loop runs.
bool isSilent(const Loop &loop, bool hasShared) {
  return all_of(loop.blocks(), [&](BasicBlock *block) {
    return none_of(*block, [&](Instruction &instruction) {
      const auto *call = dyn_cast<CallInst>(&instruction);
      return (call && call->isConvergent()) ||
             (instruction.mayWriteToMemory() && isSeenByOtherLanes(instruction, hasShared));
    });
  });
}

void pinBefore(Instruction *instruction) {
  IRBuilder<> builder(instruction);
  createOperation(builder, Op::Lockstep);
}

/// Gives the outermost silent loops. Their loads may move within them, or to just before them.
void findSilentLoops(ArrayRef<Loop *> loops, bool hasShared,
                     SmallVectorImpl<const Loop *> &silent) {
  for (const Loop *loop : loops) {
    if (isSilent(*loop, hasShared))
      silent.push_back(loop);
    else
      findSilentLoops(loop->getSubLoops(), hasShared, silent);
  }
}

void pinEdges(const Loop &loop) {
  for (BasicBlock *before : predecessors(loop.getHeader()))
    if (!loop.contains(before))
      pinBefore(before->getTerminator());
  SmallVector<BasicBlock *> exits;
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock *exit : exits)
    pinBefore(&*exit->getFirstNonPHIIt());
}

} // namespace

void pinSharedAccesses(Kernel &kernel) {
  const bool hasShared = usesSharedMemory(kernel.module);
  SetVector<Instruction *> pinned;
  for (Instruction &instruction : instructions(*kernel.function))
    if (isSeenByOtherLanes(instruction, hasShared))
      pinned.insert(&instruction);
  if (pinned.empty())
    return;
  const LoopInfo loops{DominatorTree(*kernel.function)};
  SmallVector<const Loop *> silent;
  findSilentLoops(loops.getTopLevelLoops(), hasShared, silent);
  SmallPtrSet<const BasicBlock *, 16> free;
  for (const Loop *loop : silent) {
    if (none_of(pinned, [&](const Instruction *access) { return loop->contains(access); }))
      continue;
    pinEdges(*loop);
    free.insert_range(loop->blocks());
  }
  for (Instruction *access : pinned) {
    if (free.contains(access->getParent()))
      continue;
    pinBefore(access);
    pinBefore(access->getNextNode());
  }
}

} // namespace crosslane
