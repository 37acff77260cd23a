#pragma once

#include "backend/Kernel.h"

#include <llvm/IR/IRBuilder.h>

namespace crosslane {

/// Finds the object that each pointer of one function comes from, as a watch provenance.
class Provenance {
public:
  Provenance(Kernel &kernel, llvm::Function &function);

  /// An i64. Any code for it goes where the pointer's root is made.
  llvm::Value *of(llvm::Value *pointer);
  /// For a pointer whose provenance only the watcher knows.
  void set(llvm::Value *pointer, llvm::Value *provenance) { known[pointer] = provenance; }
  /// Once no more is set.
  void finishPhis();

private:
  void findArguments(llvm::Function &function);
  llvm::Value *ofObject(uint32_t index) const;
  llvm::Value *find(llvm::Value *pointer);

  Kernel &kernel;
  llvm::Function &function;
  llvm::DenseMap<llvm::Value *, llvm::Value *> known;
  llvm::SmallVector<llvm::PHINode *> phis;
};

/// The size of the elements that the pointer's first step counts in; 0 if it takes none.
uint32_t elementBytesOf(const llvm::Value *pointer, const llvm::DataLayout &layout);

} // namespace crosslane
