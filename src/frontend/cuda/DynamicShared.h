#pragma once

#include <llvm/ADT/SetVector.h>

namespace clang {
class ASTConsumer;
class Decl;
class VarDecl;
} // namespace clang

namespace crosslane {

/// Clang gives debug information to definitions alone, and an `extern __shared__` array has none.
class DynamicSharedVariables {
public:
  /// Notes those that the declaration is or holds.
  void collect(clang::Decl &declaration);
  /// Has Clang's code generator describe those that are used.
  void describe(clang::ASTConsumer &generator) const;

private:
  llvm::SetVector<clang::VarDecl *> variables;
};

} // namespace crosslane
