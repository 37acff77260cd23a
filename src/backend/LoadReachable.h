#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace crosslane {

/// Reads what the kernel needs of a module that was opened lazily, and drops the other functions. A
/// program that uses Thrust has hundreds of kernels, each of which would otherwise read them all.
///
/// Where function pointers are in play it reads everything, as their numbers are the module's.
llvm::Error loadReachable(llvm::Module &module, llvm::StringRef kernel);

} // namespace crosslane
