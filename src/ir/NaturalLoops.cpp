#include "ir/NaturalLoops.h"

#include "ir/Analyses.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace crosslane {
namespace {

bool hasIrreducibleCycle(Function &function) {
  const LoopInfo loops{DominatorTree(function)};
  ReversePostOrderTraversal<const Function *> forward(&function);
  return containsIrreducibleCFG<const BasicBlock *>(forward, loops);
}

void run(Function &function, StringRef passes) {
  Analyses analyses;
  FunctionPassManager manager;
  cantFail(analyses.builder.parsePassPipeline(manager, passes));
  manager.run(function, analyses.functions);
}

} // namespace

SmallVector<BasicBlock *> makeCyclesNatural(Function &function) {
  if (function.isDeclaration() || !hasIrreducibleCycle(function))
    return {};
  // By way of memory, since LLVM's pass loses the phis of nested cycles.
  run(function, "reg2mem");
  const SmallPtrSet<BasicBlock *, 32> known(from_range, make_pointer_range(function));
  run(function, "fix-irreducible,mem2reg,dce");
  return to_vector(make_filter_range(make_pointer_range(function),
                                     [&](BasicBlock *block) { return !known.contains(block); }));
}

} // namespace crosslane
