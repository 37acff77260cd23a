#pragma once

#include "compiler/OpenClJobs.h"

namespace crosslane {

OpenClBuild compileOpenCl(const OpenClSourceJob &job);

OpenClBuild linkOpenCl(const OpenClLinkJob &job);

} // namespace crosslane
