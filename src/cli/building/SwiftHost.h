// A program whose host is written in Swift.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

/// What the request's Swift files show of their use of Metal.
MetalUse scanSwiftFiles(const BuildRequest &request);

/// The bytes of the executable, from the cache if nothing has changed. Throws Failure after
/// printing what the compiler said.
std::string buildSwiftHost(const BuildRequest &request);

} // namespace crosslane::cli
