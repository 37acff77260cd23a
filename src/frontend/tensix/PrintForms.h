#pragma once

#include "frontend/Clang.h"

namespace crosslane::tensix {

/// `DPRINT_MATH(...)` and its kin take a statement in older kernels and a format in newer ones. No
/// macro can tell which, so this defines __CROSSLANE_PRINT_FORM anew at each use.
class PrintForms final : public ClangObserver {
public:
  void beforeSource(clang::Sema &sema) override;
};

} // namespace crosslane::tensix
