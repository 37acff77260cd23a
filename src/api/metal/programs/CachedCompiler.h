// The compiler's jobs through the disk cache, so that a warm run never loads it. Each gives a
// container, or throws LibraryError.
#pragma once

#include "compiler/MetalJobs.h"
#include "support/Cache.h"

namespace crosslane::metal {

std::string compileCached(const MetalSourceJob &job);

/// `library` stands for the job's library, which is too large to hash for each pipeline.
std::string buildPipelineCached(const MetalPipelineJob &job, CacheKey library);

} // namespace crosslane::metal
