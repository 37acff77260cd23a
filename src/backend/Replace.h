#pragma once

#include "ir/Operations.h"

namespace crosslane {

/// Replaces each call of the operation with what `lower` builds in front of it. Its result is
/// ignored when the call's is unused.
inline void
replaceOperation(llvm::Module &module, Op op,
                 llvm::function_ref<llvm::Value *(llvm::IRBuilderBase &, llvm::CallInst &)> lower) {
  for (llvm::CallInst *call : callsOf(module, op)) {
    llvm::IRBuilder<> builder(call);
    llvm::Value *result = lower(builder, *call);
    if (!call->use_empty())
      call->replaceAllUsesWith(result);
    call->eraseFromParent();
  }
}

inline unsigned constantOperand(const llvm::CallInst &call, unsigned index) {
  return llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

} // namespace crosslane
