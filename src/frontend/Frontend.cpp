#include "frontend/Frontend.h"

namespace crosslane {

SourceBuild compileSource(const SourceJob &) { return {.diagnostics = "no front end yet\n"}; }

Listing listKernelIr(std::string_view) { return {.error = "no front end yet"}; }

} // namespace crosslane
