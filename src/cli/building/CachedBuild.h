// Builds that are repeated cost only the reading of their inputs, and never load the compiler.
#pragma once

#include "cli/building/BuildRequest.h"
#include "support/Cache.h"

namespace crosslane::cli {

/// Builds a source with host code, or reuses that. Warnings are then not repeated.
SourceBuild compileCached(const SourceJob &job);

/// Covers a command that links, and the contents of the files and libraries that it names.
CacheKey commandKey(const Words &command);

/// The bytes of the executable that the objects link into.
std::string linkCached(const BuildPlan &plan, const std::vector<SourceBuild> &objects);

} // namespace crosslane::cli
