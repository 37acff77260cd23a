// The shape of a dispatch as a launch's. Each refuses what Metal does.
#pragma once

#include "api/metal/programs/Pipeline.h"
#include "runtime/Launch.h"

namespace crosslane::metal {

void setThreadgroup(Launch &launch, const Pipeline &pipeline, const CmtlSize &threads);

/// These come second. An empty grid is left so.
void setGridOfThreadgroups(Launch &launch, const CmtlSize &threadgroups);
void setGridOfThreads(Launch &launch, const CmtlSize &threads);

} // namespace crosslane::metal
