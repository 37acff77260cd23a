#include "runtime/CachedBuild.h"

#include "compiler/ReusedBuild.h"
#include "ir/Container.h"

namespace crosslane {
namespace {

/// The container, which knows its own length, the warnings, and each lowered name after a null.
std::string entryOf(const SourceBuild &build) {
  std::string entry = build.output + build.diagnostics;
  for (const std::string &name : build.loweredNames)
    entry += '\0' + name;
  return entry;
}

SourceBuild buildIn(const std::string &entry) {
  SourceBuild build{.succeeded = true, .output = std::string(containerAt(entry.data()))};
  build.diagnostics = entry.c_str() + build.output.size();
  for (size_t end = build.output.size(); (end = entry.find('\0', end)) != std::string::npos;)
    build.loweredNames.emplace_back(entry.c_str() + ++end);
  return build;
}

} // namespace

SourceBuild buildCached(CacheKey request, const std::function<SourceBuild(const Compiler &)> &run) {
  std::optional<SourceBuild> fresh;
  const SourceBuild entry = reuseOrBuild(request.add(compilerIdentity()), [&] {
    SourceBuild kept = fresh.emplace(run(loadCompiler()));
    kept.output = entryOf(kept);
    return kept;
  });
  return fresh ? std::move(*fresh) : buildIn(entry.output);
}

SourceBuild asSourceBuild(OpenClBuild build) {
  return {build.outcome == OpenClOutcome::Succeeded, std::move(build.container),
          std::move(build.log), std::move(build.dependencies), std::move(build.absentPaths)};
}

} // namespace crosslane
