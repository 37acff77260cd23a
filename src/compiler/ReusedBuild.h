// The disk cache in front of the compiler, for the command and the APIs alike.
#pragma once

#include "compiler/Compiler.h"
#include "support/Cache.h"

#include <functional>

namespace crosslane {

/// Reuses the request's earlier output if every file that it was made from has the same contents,
/// and every path that was searched in vain is still empty. Such a hit has only the output and the
/// dependencies, and does not load the compiler. Failures are not kept.
SourceBuild reuseOrBuild(const CacheKey &request, const std::function<SourceBuild()> &build);

} // namespace crosslane
