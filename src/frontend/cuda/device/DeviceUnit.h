#pragma once

#include "frontend/cuda/Declarations.h"
#include "frontend/cuda/device/Pipeline.h"
#include "ir/Signature.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace crosslane {

/// A source's device code, on its way from Clang's IR to kernel IR.
struct DeviceUnit {
  GeneratedUnit &generated;
  llvm::Module &module;
  const SourceJob &job;
  UnitSignature signature;
  decltype(DeviceCode::symbols) symbols;
  std::vector<Problem> problems;

  Declaration declarationOf(const llvm::GlobalValue &symbol) const {
    return describe(generated, symbol.getName());
  }

  /// The nearest line of the user's own that leads to an instruction, or to a use of a constant.
  SourcePosition userPosition(const llvm::Value &value) const;

  void reject(SourcePosition where, const llvm::Twine &text);

  /// Whether the signature lists the variable: the host may name it, or kernels may change it.
  bool isListed(const llvm::GlobalVariable &variable) const;
};

inline bool isKernel(const llvm::Function &function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel && !function.isDeclaration();
}

using SymbolSet = llvm::SetVector<llvm::GlobalValue *>;

/// The roots, and all that their bodies and initialisers name, directly or not.
SymbolSet reachableFrom(llvm::ArrayRef<llvm::GlobalValue *> roots);

/// Offers each instruction of the given class to `rewrite`, which may insert code before it.
/// A result that is not null takes the instruction's place.
template <typename Kind, typename Rewrite> void rewriteEach(llvm::Module &module, Rewrite rewrite) {
  for (llvm::Function &function : module)
    for (llvm::Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *candidate = dyn_cast<Kind>(&instruction))
        if (llvm::Value *replacement = rewrite(*candidate)) {
          if (!candidate->use_empty())
            candidate->replaceAllUsesWith(replacement);
          candidate->eraseFromParent();
        }
}

} // namespace crosslane
