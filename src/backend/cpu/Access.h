#pragma once

#include <llvm/IR/Operator.h>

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

/// Whether the step adds a multiple of the alignment.
bool preservesAlignment(const llvm::GEPOperator &step, llvm::Align alignment,
                        const llvm::DataLayout &layout);

/// The alignment that a GPU demands of each access in a block.
class AlignmentNeeds {
public:
  explicit AlignmentNeeds(llvm::BasicBlock &block);
  llvm::Align of(const Access &access) const;

private:
  using Position = std::pair<const llvm::Value *, int64_t>;
  Position split(const llvm::Value *pointer) const;

  const llvm::DataLayout &layout;
  llvm::DenseSet<Position> ends;
  llvm::DenseSet<std::pair<size_t, int64_t>> endsByRecipe;
};

/// A volatile or atomic read whose result is used: the way that a thread watches another.
bool isPoll(const llvm::Instruction &instruction);

/// The variables, arguments and loaded pointers that the pointer may derive from.
llvm::SmallVector<const llvm::Value *> objectsOf(const llvm::Value *pointer);

bool isSharedVariable(const llvm::Value *object);

/// A shared or private variable: no other block can see it.
bool isBlockVariable(const llvm::Value *object);

/// Whether one of those objects may lie in shared memory, if the module has any.
bool mayBeShared(const llvm::Value *object);

/// Whether the pointer leads into the kernel's argument buffer.
bool isInArgumentBuffer(const llvm::Value *pointer);

bool usesSharedMemory(const llvm::Module &module);

} // namespace crosslane
