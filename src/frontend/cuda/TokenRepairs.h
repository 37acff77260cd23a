#pragma once

#include "frontend/cuda/SourceEdits.h"

namespace clang {
class SourceLocation;
class SourceManager;
} // namespace clang

namespace crosslane {

/// Adds the edits that mend one of Clang's errors, if the code at `where` is nvcc's dialect.
void proposeTokenRepairs(unsigned errorId, clang::SourceLocation where,
                         const clang::SourceManager &sources, std::set<SourceEdit> &edits);

} // namespace crosslane
