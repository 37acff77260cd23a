#pragma once

#include "tools/check/memory/Regions.h"
#include "tools/check/report/Log.h"

namespace crosslane::check {

/// One finding for each place that allocated what is still live.
void reportLeaks(const Regions &regions, Log &log);

} // namespace crosslane::check
