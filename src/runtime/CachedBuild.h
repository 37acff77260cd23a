// The compiler behind the disk cache, for APIs that build sources as the program runs.
#pragma once

#include "compiler/Compiler.h"
#include "support/Cache.h"

#include <functional>

namespace crosslane {

/// `run` makes a container, and `request` covers all that it depends on but files and the compiler.
/// A hit does not load the compiler, and lists no files. Failures are not kept. Throws
/// std::runtime_error if the installation is broken.
SourceBuild buildCached(CacheKey request, const std::function<SourceBuild(const Compiler &)> &run);

SourceBuild asSourceBuild(OpenClBuild build);

} // namespace crosslane
