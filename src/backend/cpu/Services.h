// How generated code reaches the device: see compiler/CpuAbi.h.
#pragma once

#include "backend/Kernel.h"

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// Declares abi::entrySymbol, with no blocks yet.
llvm::Function *createEntry(Kernel &kernel);

llvm::CallInst *callService(llvm::IRBuilderBase &builder, llvm::StringRef name, llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments = {});

/// The address of the field of the running block's abi::BlockContext at this offset.
llvm::Value *contextField(llvm::IRBuilderBase &builder, size_t offset);

/// Reads a field that stays the same while the block runs.
llvm::LoadInst *loadFromContext(llvm::IRBuilderBase &builder, llvm::Type *type, size_t offset);

/// Reads one of the context's pointers to memory.
llvm::LoadInst *loadBuffer(llvm::IRBuilderBase &builder, size_t offset, uint64_t knownBytes = 0);

} // namespace crosslane
