#pragma once

#include "compiler/TensixAbi.h"
#include "tools/check/report/Log.h"

#include <mutex>

namespace crosslane::tensix {

/// Null unless the process is checked. Whoever writes to it holds findingsLock.
check::Log *findingsLog();
std::recursive_mutex &findingsLock();

findings::SourcePlace placeOf(const Site &site);

/// As lines for a run that is not checked.
std::string textOf(const findings::Finding &finding);

} // namespace crosslane::tensix
