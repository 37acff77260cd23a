#pragma once

#include "backend/cpu/Evolution.h"

namespace crosslane {

/// The bytes by which a load's or store's address moves on each trip of the loop, supposing that
/// no index wraps. Null for another instruction, and when the address stays or moves irregularly.
const llvm::SCEV *strideOf(llvm::Instruction &access, const llvm::Loop &loop,
                           llvm::ScalarEvolution &scalars);

/// Whether some access of the loop has a stride that depends on the grid's size.
bool stridesByGrid(const llvm::Loop &loop, llvm::ScalarEvolution &scalars);

bool hasBarrier(const llvm::Loop &loop);

} // namespace crosslane
