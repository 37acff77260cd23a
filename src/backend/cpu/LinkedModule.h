#pragma once

#include "backend/Kernel.h"
#include "backend/Linking.h"

namespace crosslane {

/// Links the containers for the target. Function pointers become numbers, and every variable
/// outside shared memory becomes an exported one in the flat address space.
llvm::Expected<LinkedModule> linkForCpu(const std::vector<std::string_view> &containers,
                                        llvm::LLVMContext &context,
                                        const llvm::TargetMachine &target, llvm::StringRef kernel);

/// Leaves the definitions of the variables outside shared memory, and nothing else.
void keepOnlyGlobals(llvm::Module &module);

} // namespace crosslane
