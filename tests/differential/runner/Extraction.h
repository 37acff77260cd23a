#pragma once

#include <string>
#include <string_view>

namespace crosslane::differential {

/// A container with one kernel of another and what it uses, so that building the kernel does not
/// pay for reading the rest. Throws std::runtime_error.
std::string extractKernel(std::string_view container, const std::string &kernel);

} // namespace crosslane::differential
