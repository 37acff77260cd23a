// The first steps of every back end.
#pragma once

#include "ir/Signature.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace crosslane {

/// A module's units as one.
struct LinkedModule {
  std::unique_ptr<llvm::Module> module;
  /// Initialisers count as their kernels.
  std::vector<UnitSignature> units;

  /// Nulls when there is no such kernel.
  std::pair<const UnitSignature *, const KernelSignature *> findKernel(llvm::StringRef name) const;
};

/// Fails unless they define all that they use, operations and libraries apart. If a kernel is
/// named, the others may be left out.
llvm::Expected<LinkedModule> linkUnits(const std::vector<std::string_view> &containers,
                                       llvm::LLVMContext &context, llvm::StringRef kernel = "");

/// Defines the image and math functions that the module calls.
llvm::Error linkLibraries(llvm::Module &module);

} // namespace crosslane
