#pragma once

#include "compiler/CpuJobs.h"

namespace crosslane {

CpuGlobalsBuild buildCpuGlobals(const std::vector<std::string_view> &units);

CpuKernelBuild buildCpuKernel(const CpuKernelJob &job);

SourceLine locateInObject(std::string_view object, uint64_t offset);

} // namespace crosslane
