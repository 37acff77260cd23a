#pragma once

#include "backend/Kernel.h"

#include <variant>

namespace crosslane {

struct Step {
  llvm::StringLiteral name;
  /// A rewrite, or a check that may refuse the kernel.
  std::variant<void (*)(Kernel &), llvm::Error (*)(Kernel &)> run;
};

/// Runs the steps in order. CROSSLANE_DUMP, a step's name or `all`, prints the module to stderr
/// after that step, with the time it took, and verifies it.
llvm::Error runPipeline(Kernel &kernel, llvm::ArrayRef<Step> steps);

bool isDumped(llvm::StringRef step);
void dump(const llvm::Module &module, const llvm::Twine &heading);

} // namespace crosslane
