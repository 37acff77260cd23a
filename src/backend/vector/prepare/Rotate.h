#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Analysis/LoopInfo.h>

namespace crosslane {

struct Kernel;

/// Moves the test of each chosen loop to its end, so that its body runs at least once. Whether any
/// loop was chosen.
bool rotateLoops(Kernel &kernel, llvm::function_ref<bool(const llvm::Loop &)> isChosen);

} // namespace crosslane
