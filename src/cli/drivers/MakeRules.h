#pragma once

#include "cli/drivers/Invocation.h"

namespace crosslane::cli {

std::string escapeForMake(std::string_view path);

/// The Makefile rule that says which files `output` is made from.
std::string makeRule(const std::string &output, const std::string &source, const Words &filesRead,
                     const DependencyOptions &options);

} // namespace crosslane::cli
