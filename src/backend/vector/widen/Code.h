#pragma once

#include "backend/Kernel.h"

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// Writes vector code and its control flow at the end of the builder's block.
class Code {
public:
  Code(Kernel &kernel, llvm::IRBuilderBase &builder)
      : kernel(kernel), builder(builder), width(kernel.descriptor.width) {}

  using Body = llvm::function_ref<void()>;
  using Result = llvm::function_ref<llvm::Value *()>;

  llvm::BasicBlock *newBlock(const llvm::Twine &name) const;
  llvm::AllocaInst *newVariable(llvm::Type *type, const llvm::Twine &name = "") const;
  llvm::Value *read(llvm::AllocaInst *variable) const;
  void write(llvm::AllocaInst *variable, llvm::Value *value) const;

  void when(llvm::Value *condition, Body body) const;

  /// An if and else, of which the first is the likelier. Null if either arm gives null.
  llvm::Value *either(llvm::Value *condition, Result usual, Result otherwise) const;

  /// Runs the body for 0 and each number up to `count`, which is at least 1.
  void repeat(llvm::Value *count, llvm::function_ref<void(llvm::Value *index)> body) const;

  /// The same, but only so long as the body gives true.
  void repeatWhile(llvm::Value *count,
                   llvm::function_ref<llvm::Value *(llvm::Value *index)> body) const;

  /// Runs the body for each lane of a mask that is not empty, in rising order.
  void forEachLane(llvm::Value *mask, llvm::function_ref<void(llvm::Value *lane)> body) const;

  /// A scalar made fit to be part of a vector. InstCombine corrupts a chain of address steps that
  /// turns from scalar to vector, so a pointer's past is hidden from it.
  llvm::Value *forVector(llvm::Value *scalar) const;

  llvm::Value *splat(llvm::Value *scalar) const {
    return builder.CreateVectorSplat(width, forVector(scalar));
  }

  /// The vector of an integer or pointer plus each offset.
  llvm::Value *spread(llvm::Value *base, llvm::ArrayRef<int64_t> offsets) const;

  /// For each lane, the 32-bit value of the lane that its source names, modulo the width.
  llvm::Value *permute(llvm::Value *values, llvm::Value *sources) const;

  /// 0, 1, 2 and so on.
  llvm::Value *laneNumbers() const;

  llvm::Type *maskType() const { return llvm::FixedVectorType::get(builder.getInt1Ty(), width); }
  static bool isAllOnes(const llvm::Value *mask);

  /// The lanes of the mask for which the condition holds. It may be poison in the others.
  llvm::Value *restrict(llvm::Value *mask, llvm::Value *condition) const;

  /// An integer with a bit for each lane.
  llvm::Value *bitsOf(llvm::Value *mask) const;
  llvm::Value *any(llvm::Value *mask) const { return builder.CreateIsNotNull(bitsOf(mask)); }
  llvm::Value *all(llvm::Value *mask) const;

  Kernel &kernel;
  llvm::IRBuilderBase &builder;
  const unsigned width;
};

} // namespace crosslane
