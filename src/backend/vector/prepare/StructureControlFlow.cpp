#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/prepare/Passes.h"
#include "ir/NaturalLoops.h"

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

} // namespace

void structureControlFlow(Kernel &kernel) {
  runPasses(kernel, *kernel.function, "lower-switch,unreachableblockelim");
  for (BasicBlock &block : *kernel.function)
    rejoinAfterTrap(block);
  makeCyclesNatural(*kernel.function);
  runPasses(kernel, *kernel.function, "loop-simplify,lcssa");
}

} // namespace crosslane
