// The compiler's OpenCL entry points, behind the cache: a hit does not load the compiler.
#pragma once

#include "compiler/OpenClJobs.h"

namespace crosslane::opencl {

OpenClBuild compileCached(const OpenClSourceJob &job);
OpenClBuild linkCached(const OpenClLinkJob &job);

} // namespace crosslane::opencl
