#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/prepare/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace crosslane {
namespace {

void rejoinAfterTrap(BasicBlock &block) {
  BasicBlock *test = block.getSinglePredecessor();
  if (!isa<UnreachableInst>(block.getTerminator()) || !test ||
      test->getTerminator()->getNumSuccessors() != 2)
    return;
  const Instruction *branch = test->getTerminator();
  BasicBlock *other = branch->getSuccessor(branch->getSuccessor(0) == &block ? 1 : 0);
  block.getTerminator()->eraseFromParent();
  BranchInst::Create(other, &block);
  for (PHINode &phi : other->phis())
    phi.addIncoming(phi.getIncomingValueForBlock(test), &block);
}

bool hasIrreducibleCycle(Function &function) {
  const LoopInfo loops{DominatorTree(function)};
  ReversePostOrderTraversal<const Function *> forward(&function);
  return containsIrreducibleCFG<const BasicBlock *>(forward, loops);
}

} // namespace

void structureControlFlow(Kernel &kernel) {
  runPasses(kernel, *kernel.function, "lower-switch,unreachableblockelim");
  for (BasicBlock &block : *kernel.function)
    rejoinAfterTrap(block);
  // By way of memory, since LLVM's pass loses the phis of nested cycles.
  if (hasIrreducibleCycle(*kernel.function))
    runPasses(kernel, *kernel.function, "reg2mem,fix-irreducible,mem2reg,dce");
  runPasses(kernel, *kernel.function, "loop-simplify,lcssa");
}

} // namespace crosslane
