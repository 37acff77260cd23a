#pragma once

#include "compiler/CpuJobs.h"

namespace llvm {
class DiagnosticInfo;
class Module;
class TargetMachine;
} // namespace llvm

namespace crosslane {

/// Errors go to the context's diagnostic handler.
std::string emitCode(llvm::Module &module, llvm::TargetMachine &target, CpuOutput output);

/// A diagnostic handler that appends errors to the std::string at `errors`.
void collectError(const llvm::DiagnosticInfo *diagnostic, void *errors);

} // namespace crosslane
