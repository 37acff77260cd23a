#pragma once

#include "compiler/SourceJobs.h"

namespace crosslane {

/// Compiles a CUDA or HIP source. Clang takes both as CUDA, so they share every step.
SourceBuild compileCudaSource(const SourceJob &job);

} // namespace crosslane
