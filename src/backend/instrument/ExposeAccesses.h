// Rewrites that turn every access into plain loads and stores that the watcher can make.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// Spells out the copies that `byval` stands for, and the stores of math functions such as `frexp`.
/// Drops the markers of lifetimes.
void exposeAccesses(llvm::Function &function);

/// Splits loads and stores until each moves one scalar of at most eight bytes.
void splitAccesses(llvm::Function &function);

/// Visits the scalars of a type in order, with their offsets.
void forEachScalar(llvm::Type *type, const llvm::DataLayout &layout, uint64_t offset,
                   llvm::function_ref<void(llvm::Type *, uint64_t offset)> visit);

inline llvm::Value *plusOffset(llvm::IRBuilderBase &builder, llvm::Value *pointer,
                               uint64_t offset) {
  return offset == 0 ? pointer : builder.CreatePtrAdd(pointer, builder.getInt64(offset));
}

} // namespace crosslane
