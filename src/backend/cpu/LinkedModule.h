#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// A module's units as one, in the form that its globals and all its kernels start from.
struct LinkedModule {
  std::unique_ptr<llvm::Module> module;
  std::vector<UnitSignature> units;

  /// Nulls when there is no such kernel.
  std::pair<const UnitSignature *, const KernelSignature *> findKernel(llvm::StringRef name) const;
};

/// Links the containers for the target. Function pointers become numbers, and every variable
/// outside shared memory becomes an exported one in the flat address space.
llvm::Expected<LinkedModule> linkForCpu(const std::vector<std::string_view> &containers,
                                        llvm::LLVMContext &context,
                                        const llvm::TargetMachine &target);

/// Leaves the definitions of the variables outside shared memory, and nothing else.
void keepOnlyGlobals(llvm::Module &module);

} // namespace crosslane
