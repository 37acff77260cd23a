#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

/// Does what `crosslane ARGUMENTS` asks, and gives the exit status. Throws Failure.
int runCommandLine(const Words &arguments);

} // namespace crosslane::cli
