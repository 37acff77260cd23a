#pragma once

#include "frontend/Clang.h"

#include <llvm/ADT/StringRef.h>

#include <set>

namespace crosslane {

/// Makes Clang accept what vendors' compilers do: overloads of built-ins, `inline` that is only a
/// hint, and `local` variables in the kernels of AMD's static C++.
class OpenClDialect final : public ClangObserver {
public:
  void beforeSource(clang::Sema &analyser) override;
  void afterDeclaration(clang::Decl &declaration) override;
  void beforeBody(clang::FunctionDecl &function) override;
  void afterBody(clang::FunctionDecl &function) override;

private:
  void keepBuiltinsVisible(const clang::FunctionDecl &overload);

  clang::Sema *sema = nullptr;
  std::set<llvm::StringRef> overloadedNames;
};

} // namespace crosslane
