#include "backend/CpuBackend.h"

namespace crosslane {

CpuGlobalsBuild buildCpuGlobals(const std::vector<std::string_view> &) {
  return {.error = "no back end yet"};
}

CpuKernelBuild buildCpuKernel(const CpuKernelJob &) { return {.error = "no back end yet"}; }

SourceLine locateInObject(std::string_view, uint64_t) { return {}; }

} // namespace crosslane
