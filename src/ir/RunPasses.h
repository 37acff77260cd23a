#pragma once

#include <llvm/IR/Module.h>

namespace crosslane {

/// Runs passes, in `opt`'s spelling, that need to know no target.
void runPasses(llvm::Module &module, llvm::StringRef passes);

} // namespace crosslane
