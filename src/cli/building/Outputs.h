// A slip of the hand after `-o` must not cost anybody a source file.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

Words filesReadBy(const std::vector<SourceBuild> &builds);
/// With the plan's sources, and all that it gives the linker.
Words filesReadBy(const BuildPlan &plan, const std::vector<SourceBuild> &builds);

/// Throws Failure if `output` is one of the inputs.
void protectInputs(const std::string &output, const Words &inputs);

/// The same, and also if `output` exists and is named as a source is. For outputs that are not
/// text.
void protectSources(const std::string &output, const Words &inputs);

} // namespace crosslane::cli
