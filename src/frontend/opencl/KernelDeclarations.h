#pragma once

#include "frontend/Clang.h"
#include "ir/Signature.h"

#include <optional>

namespace crosslane {

/// Whether the function is a kernel of AMD's static C++, which Clang does not know for one.
bool isAnnotatedKernel(const clang::FunctionDecl &function);

/// Whether the function is a kernel in any of the languages.
bool isDeclaredKernel(const clang::FunctionDecl &function);

struct KernelDeclaration {
  /// What the source says: no sizes or offsets.
  KernelSignature signature;
  SourcePosition where;
  /// Why it cannot be launched.
  std::vector<Problem> problems;
};

/// Nothing unless the symbol is a kernel that the host may ask for.
std::optional<KernelDeclaration> describeKernel(GeneratedUnit &unit, std::string_view symbol);

} // namespace crosslane
