#pragma once

#include "compiler/SourceJobs.h"

#include <functional>

namespace crosslane::cli {

using CompileFunction = std::function<SourceBuild(const SourceJob &)>;

SourceBuild compileAfresh(const SourceJob &job);

/// Compiles on every core, and prints the diagnostics in the order of the jobs. Throws Failure
/// unless all succeed.
std::vector<SourceBuild> compileAll(const std::vector<SourceJob> &jobs,
                                    const CompileFunction &compile);

} // namespace crosslane::cli
