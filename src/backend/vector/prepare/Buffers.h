#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// The Buffer argument from which the pointer surely derives, if the variant lists it as separate.
std::optional<unsigned> separateBufferOf(const Kernel &kernel, const llvm::Value *pointer);

/// Whether the pointer's object is so small that no valid run of accesses to it can cross the wrap
/// of a 32-bit index.
bool isInSmallObject(const Kernel &kernel, const llvm::Value *pointer);

/// False where the two loads or stores are known to touch different buffers or variables.
bool mayOverlap(const Kernel &kernel, const llvm::Instruction &first,
                const llvm::Instruction &second);

} // namespace crosslane
