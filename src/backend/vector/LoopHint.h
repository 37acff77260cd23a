#pragma once

#include <llvm/IR/Metadata.h>

namespace crosslane {

/// The metadata for one loop, with one hint such as "llvm.loop.unroll.disable".
inline llvm::MDNode *createLoopHint(llvm::LLVMContext &context, llvm::StringRef hint) {
  llvm::MDNode *identity = llvm::MDNode::getDistinct(
      context, {nullptr, llvm::MDNode::get(context, llvm::MDString::get(context, hint))});
  identity->replaceOperandWith(0, identity);
  return identity;
}

} // namespace crosslane
