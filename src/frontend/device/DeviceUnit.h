#pragma once

#include "ir/Problem.h"
#include "ir/Signature.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <functional>

namespace crosslane {

/// A source's device code, on its way from Clang's IR to kernel IR. Each language extends it.
struct DeviceUnit {
  DeviceUnit(llvm::Module &module, UnitSignature modes)
      : module(module), signature(std::move(modes)) {}
  virtual ~DeviceUnit() = default;

  /// Unless the language knows better, this is what the debug information says.
  virtual SourcePosition positionOf(const llvm::GlobalValue &symbol) const;

  /// Whether the function's lines would mean nothing to the user.
  virtual bool isInSystemHeader(const llvm::Function &) const { return false; }

  /// The nearest line of the user's own that leads to an instruction, or to a use of a constant.
  SourcePosition userPosition(const llvm::Value &value) const;

  void reject(SourcePosition where, const llvm::Twine &text);
  void warn(SourcePosition where, const llvm::Twine &text);

  /// The unit as it is stored. Empty if it has problems, of which a breach of kernel IR is one.
  std::string seal();

  llvm::Module &module;
  UnitSignature signature;
  std::vector<Problem> problems;
  std::vector<Problem> warnings;
};

template <typename Unit> struct FrontEndStep {
  llvm::StringLiteral name;
  std::function<void(Unit &)> run;
};

/// Prints the module if CROSSLANE_DUMP asks for the step.
void dumpAfter(llvm::StringRef step, const llvm::Module &module);

template <typename Unit, size_t count>
void runSteps(const FrontEndStep<Unit> (&steps)[count], Unit &unit) {
  for (const FrontEndStep<Unit> &step : steps) {
    step.run(unit);
    dumpAfter(step.name, unit.module);
  }
}

inline bool isKernel(const llvm::Function &function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel && !function.isDeclaration();
}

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
