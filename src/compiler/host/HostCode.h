#pragma once

#include "compiler/HostJobs.h"

#include <vector>

namespace crosslane {

std::vector<HostLine> locateHostCode(const std::string &module, uint64_t address);

ResultUse traceResult(const std::string &module, uint64_t returnAddress);

} // namespace crosslane
