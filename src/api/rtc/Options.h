#pragma once

#include "compiler/SourceJobs.h"

#include <span>

namespace crosslane::rtc {

struct Request {
  SourceJob job;
  /// Whether a function with no mark is device code.
  bool defaultsToDevice = false;
};

/// Gives the first option that is unknown, or an empty string.
std::string applyOptions(Request &request, std::span<const char *const> options);

} // namespace crosslane::rtc
