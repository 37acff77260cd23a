#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

/// Answers what build systems ask of AMD's `hipconfig`.
int runHipconfig(const Words &arguments);

} // namespace crosslane::cli
