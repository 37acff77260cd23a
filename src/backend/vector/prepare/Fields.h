#pragma once

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// The most scalars that one thread moves with one access.
constexpr unsigned maxFields = 4;

/// Whether this is a plain load or store of a scalar that can be part of a vector.
bool canBeField(const llvm::Instruction &access);

/// Does the loads or stores, whose scalars lie in this order from the address, with one of a
/// vector at the builder. The caller erases them.
void mergeIntoVector(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Instruction *> accesses,
                     llvm::Value *address);

} // namespace crosslane
