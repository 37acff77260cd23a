#include "compiler/ReusedBuild.h"

#include "support/BuildCache.h"

namespace crosslane {

SourceBuild reuseOrBuild(const CacheKey &request, const std::function<SourceBuild()> &build) {
  if (auto stored = loadBuild(request))
    return {.succeeded = true,
            .output = std::move(stored->output),
            .dependencies = std::move(stored->dependencies)};

  loadCompiler(); // First, so that a file which was saved just now is older than the build.
  const FileTime start = fileTimeNow();
  SourceBuild built = build();
  if (built.succeeded)
    storeBuild(request, built.output, {built.dependencies, built.absentPaths, start});
  return built;
}

} // namespace crosslane
