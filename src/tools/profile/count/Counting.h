#pragma once

#include "runtime/Launch.h"

namespace crosslane::profile {

/// Counts a sample of the launch's blocks into the process's notes. Null if earlier launches of the
/// kernel are sample enough.
std::shared_ptr<LaunchWatcher> counterFor(const Kernel &kernel, const Launch &launch);

} // namespace crosslane::profile
