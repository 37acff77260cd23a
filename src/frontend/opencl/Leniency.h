#pragma once

#include "frontend/opencl/BuildOptions.h"

#include <optional>

namespace crosslane {

/// The options for a second attempt at a source that failed with this log, if it may be written
/// for a vendor's compiler that took it. Only a success of that attempt counts.
std::optional<BuildOptions> lenientOptions(BuildOptions options, llvm::StringRef log);

} // namespace crosslane
