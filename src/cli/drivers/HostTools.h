// The host compilers of `xcrun`: the user's own, given Metal as a Mac's have it. Each gives the
// exit status, and throws Failure.
#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

int runSwiftc(const Words &arguments);

/// Runs a script, as `swift FILE ARGUMENTS` does.
int runSwift(const Words &arguments);

int runClang(const Words &arguments);

int runClangCxx(const Words &arguments);

} // namespace crosslane::cli
