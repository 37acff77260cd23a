#pragma once

#include "compiler/SourceJobs.h"

#include <string_view>

namespace crosslane {

SourceBuild compileSource(const SourceJob &job);

Listing listKernelIr(std::string_view container);

} // namespace crosslane
