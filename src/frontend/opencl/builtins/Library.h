#pragma once

#include "frontend/opencl/builtins/LinkBuiltins.h"
#include "frontend/opencl/builtins/Prototype.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>

namespace crosslane {

/// The bitcode built from src/builtins. Only the modules and bodies that a program needs are read.
class BuiltinLibrary {
public:
  static llvm::Expected<BuiltinLibrary> open(llvm::Module &program, const BuiltinModes &modes);

  /// The definition that serves the prototype, or null. Types.h there has the rules. A variant that
  /// the modes allow, such as relaxed_sin for sin, goes first.
  [[nodiscard]] llvm::Function *find(const Prototype &prototype);

  /// The same for a built-in whose name is not mangled.
  [[nodiscard]] llvm::Function *findSymbol(llvm::StringRef symbol);

  /// Calls a definition from the program, casting pointers to the space that it takes them in.
  llvm::Value *call(llvm::IRBuilderBase &builder, llvm::Function &definition,
                    llvm::ArrayRef<llvm::Value *> arguments);

  /// Moves what was called into the program.
  llvm::Error link() &&;

private:
  struct Part {
    llvm::BitcodeModule bitcode;
    std::unique_ptr<llvm::Module> module; ///< Null until it is searched.
  };

  BuiltinLibrary(llvm::Module &program, const BuiltinModes &modes)
      : program(&program), modes(modes) {}

  /// The first definition that has the text in its symbol and passes the test.
  llvm::Function *search(llvm::StringRef text,
                         llvm::function_ref<bool(llvm::StringRef symbol)> test);
  llvm::Module *read(Part &part);

  llvm::Module *program;
  BuiltinModes modes;
  std::unique_ptr<llvm::MemoryBuffer> file;
  std::vector<Part> parts;
  /// Why a part could not be read, for `link` to report.
  std::string damage;
};

/// Gives a built-in's definition the linkage and attributes that it has in kernel IR.
void markAsBuiltin(llvm::Function &definition);

} // namespace crosslane
