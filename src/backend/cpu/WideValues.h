// The wide form of a scalar is a vector with a lane for each thread. That of a structure, array
// or vector is a flat structure of the wide forms of its scalars, its leaves.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

using Values = llvm::SmallVector<llvm::Value *, 2>;

bool isScalar(const llvm::Type *type);

llvm::SmallVector<llvm::Type *, 2> leafTypes(llvm::Type *type);

/// The first leaf of the part that an instruction takes from its first operand, or replaces in it.
std::optional<unsigned> partPosition(const llvm::Instruction &instruction);
llvm::Type *wideType(llvm::Type *type, unsigned width);

/// The leaves of one thread's value.
Values splitScalars(llvm::IRBuilderBase &builder, llvm::Value *value);
llvm::Value *joinScalars(llvm::IRBuilderBase &builder, llvm::Type *type,
                         llvm::ArrayRef<llvm::Value *> leaves);

/// The vectors of a wide value.
Values splitWide(llvm::IRBuilderBase &builder, llvm::Value *wide);
llvm::Value *joinWide(llvm::IRBuilderBase &builder, llvm::ArrayRef<llvm::Value *> vectors);

/// `yes` in the lanes of the mask, and `no` in the others.
llvm::Value *blend(llvm::IRBuilderBase &builder, llvm::Value *mask, llvm::Value *yes,
                   llvm::Value *no);

/// The type in which a scalar or vector is kept in memory, so that each lane has its own bytes.
llvm::Type *storedType(llvm::Type *type);

} // namespace crosslane
