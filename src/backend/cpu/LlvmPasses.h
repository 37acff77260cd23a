#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Runs LLVM's own passes, named as `opt -passes=` names them.
void runPasses(Kernel &kernel, llvm::StringRef passes);

void runPasses(Kernel &kernel, llvm::Function &function, llvm::StringRef passes);

} // namespace crosslane
