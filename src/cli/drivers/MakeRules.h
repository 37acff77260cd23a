#pragma once

#include "cli/drivers/Invocation.h"

#include <functional>
#include <map>

namespace crosslane::cli {

std::string escapeForMake(std::string_view path);

/// The Makefile rule that says which files `output` is made from.
std::string makeRule(const std::string &output, const std::string &source, const Words &filesRead,
                     const DependencyOptions &options);

/// The files that `-MD` writes beside the outputs, with their texts. `ruleOf` takes an index.
std::map<std::string, std::string> ruleFilesOf(const Words &outputs,
                                               const std::function<std::string(size_t)> &ruleOf,
                                               const DependencyOptions &options);

} // namespace crosslane::cli
