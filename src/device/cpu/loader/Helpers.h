#pragma once

#include <string_view>

namespace crosslane::cpu {

/// A function that LLVM's code generator calls where the processor has no instruction; else null.
/// The rest of the host's libraries is out of a kernel's reach.
void *findCodeGeneratorHelper(std::string_view name);

} // namespace crosslane::cpu
