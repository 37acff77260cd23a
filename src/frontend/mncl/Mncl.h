#pragma once

#include "compiler/MnclJobs.h"

namespace crosslane {

SourceBuild compileMncl(const MnclJob &job);

} // namespace crosslane
