#pragma once

#include "backend/cpu/Evolution.h"

namespace crosslane {

/// The read through which another thread may have to end the loop; null if it ends by itself.
llvm::Instruction *findAwaitedRead(const llvm::Loop &loop, Evolution &evolution);

/// The plain read that alone can end a loop which does nothing else, as in `while (!flag) {}`.
llvm::Instruction *findIdleRead(const llvm::Loop &loop, Evolution &evolution);

} // namespace crosslane
