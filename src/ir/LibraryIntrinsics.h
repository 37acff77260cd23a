#pragma once

#include <llvm/IR/Intrinsics.h>

namespace crosslane {

/// The C function that a code generator would call for the intrinsic, or nothing if it needs none.
/// Kernel IR has math operations in place of these.
llvm::StringRef libraryFunctionOf(llvm::Intrinsic::ID intrinsic);

} // namespace crosslane
