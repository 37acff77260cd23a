#pragma once

#include "compiler/PtxJobs.h"

namespace crosslane {

PtxBuild buildPtx(const PtxJob &job);

} // namespace crosslane
