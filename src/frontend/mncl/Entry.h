#pragma once

#include "ir/Signature.h"

#include <llvm/IR/Module.h>

namespace crosslane::mncl {

/// The function of that name, or without a name the only one that NO_MANGLING marks. Throws
/// Rejection.
const llvm::Function &findEntry(const llvm::Module &module, const std::string &name);

KernelSignature describeEntry(const llvm::Function &entry);

} // namespace crosslane::mncl
