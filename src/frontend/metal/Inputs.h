// The built-in inputs of a kernel, such as [[thread_position_in_grid]].
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// The most that the input has; 0 if there is no such input.
unsigned componentsOfInput(llvm::StringRef name);

/// An integer of any width.
llvm::Value *computeInput(llvm::IRBuilderBase &builder, llvm::StringRef name, unsigned component);

} // namespace crosslane
