#pragma once

#include "tools/profile/report/Logs.h"

namespace crosslane::profile {

/// In Chrome's trace format, which Perfetto reads.
std::string traceOf(const std::vector<ProcessLog> &logs);

/// For the page: `topics`, and `rows` whose spans are flat lists of topic, start, length and
/// amount.
Json timelineOf(const std::vector<ProcessLog> &logs);

} // namespace crosslane::profile
