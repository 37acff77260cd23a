#pragma once

#include <llvm/IR/Function.h>

namespace crosslane {

/// Gives each cycle one entry, through new blocks that choose among its old ones. Returns those.
/// The function must have no `switch`.
llvm::SmallVector<llvm::BasicBlock *> makeCyclesNatural(llvm::Function &function);

} // namespace crosslane
