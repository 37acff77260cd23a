#pragma once

#include <llvm/ADT/FloatingPointMode.h>
#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// Takes a suffix such as "_rtz" off a built-in's name.
std::optional<llvm::RoundingMode> consumeRoundingSuffix(llvm::StringRef &name);

/// Converts real numbers, or a vector of them, to another real type.
llvm::Value *convertReal(llvm::IRBuilderBase &builder, llvm::Value *value, llvm::Type *type,
                         llvm::RoundingMode rounding);

} // namespace crosslane
