#pragma once

#include "cli/system/Words.h"

#include <optional>

namespace crosslane::cli {

/// Does what `xcrun ARGUMENTS` asks, and gives the exit status. Throws Failure.
int runXcrun(const Words &arguments);

/// The exit status of one of xcrun's own tools, such as `metal`; nothing if it has no such tool.
std::optional<int> runXcrunTool(std::string_view name, const Words &arguments);

} // namespace crosslane::cli
