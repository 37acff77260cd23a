#pragma once

#include "compiler/TensixJobs.h"

namespace crosslane {

SourceBuild compileTensix(const TensixJob &job);

} // namespace crosslane
