#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

/// Does what `xcrun metal ARGUMENTS` asks, and gives the exit status. Throws Failure.
int runMetal(const Words &arguments);

/// The same for `xcrun metallib`, which takes only what is compiled already.
int runMetallib(const Words &arguments);

} // namespace crosslane::cli
