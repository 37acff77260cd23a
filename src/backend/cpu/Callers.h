#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

#include <functional>

namespace crosslane {

/// The functions that hold an instruction of some kind, themselves or through their callees.
class Callers {
public:
  Callers(llvm::Module &module, std::function<bool(llvm::Instruction &)> kind);

  bool contains(const llvm::Function &function) const { return functions.contains(&function); }
  bool isCalledBy(const llvm::Instruction &instruction) const;
  bool occursIn(llvm::iterator_range<llvm::BasicBlock *const *> blocks) const;

private:
  std::function<bool(llvm::Instruction &)> matches;
  llvm::SetVector<const llvm::Function *> functions;
};

} // namespace crosslane
