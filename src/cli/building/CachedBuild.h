// Builds that are repeated cost only the reading of their inputs, and never load the compiler.
#pragma once

#include "cli/building/BuildRequest.h"
#include "support/Cache.h"

#include <functional>

namespace crosslane::cli {

/// Reuses the request's earlier output if every file that it was made from has the same contents,
/// and every path that was searched in vain is still empty. Warnings are not repeated.
SourceBuild buildCached(const CacheKey &request, const std::function<SourceBuild()> &build);

/// That, for a source with host code.
SourceBuild compileCached(const SourceJob &job);

/// Covers a command that links, and the contents of the files and libraries that it names.
CacheKey commandKey(const Words &command);

/// The bytes of the executable that the objects link into.
std::string linkCached(const BuildPlan &plan, const std::vector<SourceBuild> &objects);

} // namespace crosslane::cli
