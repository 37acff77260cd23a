#pragma once

#include "ir/Signature.h"

#include <llvm/Support/Error.h>

namespace llvm {
class GlobalValue;
class Module;
} // namespace llvm

namespace crosslane {

/// Checks one unit against the contract in docs/kernel-ir.md. The error lists every breach.
llvm::Error verifyKernelIr(const llvm::Module &module, const UnitSignature &signature);

/// Whether the symbol is only declared, and is nothing that a back end supplies.
bool needsAnotherUnit(const llvm::GlobalValue &symbol);

} // namespace crosslane
