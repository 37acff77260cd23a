// Files of OpenCL kernels, built as clBuildProgram would build them.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

enum class ProgramKind : uint8_t { Executable, Object };

/// One program binary of all the files, with the request's options. Throws Failure after printing
/// the build log.
SourceBuild buildOpenClProgram(const BuildRequest &request, const Words &files, ProgramKind kind);

} // namespace crosslane::cli
