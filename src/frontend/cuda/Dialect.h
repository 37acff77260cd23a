#pragma once

#include "frontend/Clang.h"
#include "frontend/cuda/SourceEdits.h"

namespace crosslane {

/// Makes Clang accept code that nvcc does. Most of that is by repair: where Clang objects to a
/// construct that we know, this proposes an edit, and the source is compiled again with it.
/// Code that Clang accepts as it stands costs nothing.
class NvccDialect final : public ClangObserver {
public:
  /// With `emitOnDemand`, a `__host__ __device__` function is checked as device code only if a
  /// kernel reaches it, so that the others may call host code.
  explicit NvccDialect(bool emitOnDemand) : emitOnDemand(emitOnDemand) {}

  void beforeBody(clang::FunctionDecl &function) override;
  void onError(const clang::Diagnostic &error, std::string &text) override;

  const std::set<SourceEdit> &repairs() const { return edits; }

private:
  bool emitOnDemand;
  std::set<SourceEdit> edits;
};

} // namespace crosslane
