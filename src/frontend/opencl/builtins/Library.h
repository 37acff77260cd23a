#pragma once

#include "frontend/opencl/builtins/LinkBuiltins.h"
#include "frontend/opencl/builtins/Prototype.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace crosslane {

/// The bitcode built from src/builtins. Only the bodies that a program needs are read.
class BuiltinLibrary {
public:
  static llvm::Expected<BuiltinLibrary> open(llvm::Module &program, const BuiltinModes &modes);

  /// The definition that serves the prototype, or null. Types.h there has the rules. A variant that
  /// the modes allow, such as relaxed_sin for sin, goes first.
  [[nodiscard]] llvm::Function *find(const Prototype &prototype) const;

  /// The same for a built-in whose name is not mangled.
  [[nodiscard]] llvm::Function *findSymbol(llvm::StringRef symbol) const;

  /// Calls a definition from the program, casting pointers to the space that it takes them in.
  llvm::Value *call(llvm::IRBuilderBase &builder, llvm::Function &definition,
                    llvm::ArrayRef<llvm::Value *> arguments);

  /// Moves what was called into the program.
  llvm::Error link() &&;

private:
  BuiltinLibrary(llvm::Module &program, std::unique_ptr<llvm::Module> library,
                 const BuiltinModes &modes)
      : program(&program), library(std::move(library)), modes(modes) {}

  [[nodiscard]] llvm::Function *findNamed(const std::string &name,
                                          llvm::ArrayRef<ParameterType> parameters) const;

  llvm::Module *program;
  std::unique_ptr<llvm::Module> library;
  BuiltinModes modes;
};

/// Gives a built-in's definition the linkage and attributes that it has in kernel IR.
void markAsBuiltin(llvm::Function &definition);

} // namespace crosslane
