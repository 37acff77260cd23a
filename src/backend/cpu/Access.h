#pragma once

#include <llvm/IR/Instruction.h>

namespace crosslane {

/// Memory that an instruction touches.
struct Access {
  llvm::Value *pointer;
  /// 0 when only known at run time.
  uint64_t bytes;
  llvm::Align alignment;
  bool reads;
  bool writes;
};

/// Those of a load, a store, an atomic, a copy or a fill; none for other instructions.
llvm::SmallVector<Access, 2> accessesOf(llvm::Instruction &instruction);

/// A volatile or atomic read whose result is used: the way that a thread watches another.
bool isPoll(const llvm::Instruction &instruction);

/// The variables, arguments and loaded pointers that the pointer may derive from.
llvm::SmallVector<const llvm::Value *> objectsOf(const llvm::Value *pointer);

bool isSharedVariable(const llvm::Value *object);

bool usesSharedMemory(const llvm::Module &module);

} // namespace crosslane
