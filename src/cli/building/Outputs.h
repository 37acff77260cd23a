// A slip of the hand after `-o` must not cost anybody a source file.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

/// Throws Failure if `output` is one of the files that the build reads.
void protectInputs(const std::string &output, const BuildPlan &plan,
                   const std::vector<SourceBuild> &builds);

/// The same, and also if `output` exists and is named as a source is. For outputs that are not
/// text.
void protectSources(const std::string &output, const BuildPlan &plan,
                    const std::vector<SourceBuild> &builds);

} // namespace crosslane::cli
