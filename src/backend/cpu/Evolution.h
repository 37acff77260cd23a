#pragma once

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>

namespace crosslane {

/// A function's loops, and how values change in them.
struct Evolution {
  explicit Evolution(llvm::Function &function)
      : libraryTable(function.getParent()->getTargetTriple()), library(libraryTable),
        assumptions(function), dominators(function), loops(dominators),
        scalars(function, library, assumptions, dominators, loops) {}

  llvm::TargetLibraryInfoImpl libraryTable;
  llvm::TargetLibraryInfo library;
  llvm::AssumptionCache assumptions;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::ScalarEvolution scalars;
};

} // namespace crosslane
