// The compiler's jobs through the disk cache, so that a warm run never loads it. Each throws
// LibraryError.
#pragma once

#include "compiler/MetalJobs.h"
#include "support/Cache.h"

namespace crosslane::metal {

struct Built {
  std::string container;
  std::string warnings;
};

Built compileCached(const MetalSourceJob &job);

/// `library` stands for the job's library, which is too large to hash for each pipeline.
Built buildPipelineCached(const MetalPipelineJob &job, CacheKey library);

} // namespace crosslane::metal
