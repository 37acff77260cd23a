#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

/// Answers what build systems ask of AMD's `hipconfig`.
int runHipconfig(const Words &arguments);

/// `rocm_agent_enumerator`, which CMake asks for its default architecture. This one has warps
/// of 32.
int runAgentEnumerator();

} // namespace crosslane::cli
