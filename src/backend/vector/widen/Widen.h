// Widening, by kind of instruction. Each gives the result's base if its shape is affine, else its
// wide form; null if it has no result.
#pragma once

#include "backend/vector/widen/Gang.h"

namespace crosslane {

/// An instruction that does not touch memory.
llvm::Value *widenPure(Gang &gang, llvm::Instruction &instruction);

llvm::Value *widenLoad(Gang &gang, llvm::LoadInst &load);
void widenStore(Gang &gang, llvm::StoreInst &store);

void widenPrefetch(Gang &gang, llvm::Value *pointer);

/// A read-modify-write or a compare-and-swap.
llvm::Value *widenAtomic(Gang &gang, llvm::Instruction &atomic);

llvm::Value *widenCollective(Gang &gang, llvm::CallInst &call);
llvm::Value *widenWatch(Gang &gang, llvm::CallInst &call, llvm::Value *firstThread);

/// The last resort: a loop over the active lanes. `emit` is given the scalar copy of the
/// instruction, with the builder behind it, and gives its result.
llvm::Value *forEachThread(
    Gang &gang, llvm::Instruction &instruction,
    llvm::function_ref<llvm::Value *(llvm::Instruction &copy, llvm::Value *lane)> emit = nullptr);

/// What a region's code needs of the code that runs the block.
class Surroundings {
public:
  virtual ~Surroundings() = default;

  /// Widens the instruction if it concerns slots, barriers or the gang's place in the block.
  virtual bool widen(Gang &gang, llvm::Instruction &instruction) = 0;

  virtual llvm::Value *firstThread() const = 0;

  /// Called where the whole gang fails the guard that ends the block.
  virtual void noLanePasses(const llvm::BasicBlock &guard) = 0;
};

void widenInstruction(Gang &gang, Surroundings &surroundings, llvm::Instruction &instruction);

/// Emits a whole region for the lanes of the gang's mask, and leaves the builder after it.
void widenControlFlow(Gang &gang, Surroundings &surroundings);

} // namespace crosslane
