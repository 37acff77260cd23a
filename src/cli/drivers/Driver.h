#pragma once

#include "cli/building/Languages.h"
#include "cli/system/Words.h"

namespace crosslane::cli {

/// Does what `nvcc ARGUMENTS` or `hipcc ARGUMENTS` asks, and gives the exit status. Throws Failure.
int runDriver(Personality personality, const Words &arguments);

} // namespace crosslane::cli
