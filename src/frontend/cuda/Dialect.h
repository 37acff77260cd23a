#pragma once

#include "frontend/Clang.h"
#include "frontend/cuda/DynamicShared.h"
#include "frontend/cuda/SourceEdits.h"

namespace crosslane {

enum class Side : uint8_t { Host, Device };

/// Makes Clang accept code that nvcc does. Most of that is by repair: where Clang objects to a
/// construct that we know, this proposes an edit, and the source is compiled again with it.
/// Code that Clang accepts as it stands costs nothing.
class NvccDialect final : public ClangObserver {
public:
  NvccDialect(Side side, bool relocatable) : side(side), relocatable(relocatable) {}

  void beforeSource(clang::Sema &given) override { sema = &given; }
  void afterDeclaration(clang::Decl &declaration) override;
  void beforeBody(clang::FunctionDecl &function) override;
  void afterBody(clang::FunctionDecl &function) override;
  void afterSource(clang::ASTConsumer &generator) override { dynamicShared.describe(generator); }
  void onError(const clang::Diagnostic &error) override;

  const std::set<SourceEdit> &repairs() const { return edits; }
  /// Whether an error is in a template's body, which nvcc would read only to instantiate it.
  bool failedInTemplate() const { return hasErrorInTemplate; }

private:
  Side side;
  bool relocatable;
  std::set<SourceEdit> edits;
  DynamicSharedVariables dynamicShared;
  const clang::Sema *sema = nullptr;
  bool hasErrorInTemplate = false;
};

} // namespace crosslane
