#include "api/opencl/programs/CachedCompiler.h"

#include "compiler/Compiler.h"
#include "ir/Container.h"
#include "support/BuildCache.h"

namespace crosslane::opencl {
namespace {

/// An entry is the container, which knows its own length, and then the warnings.
OpenClBuild cached(CacheKey key, const auto &run) try {
  key.add(compilerIdentity());
  if (const std::optional<StoredBuild> stored = loadBuild(key)) {
    const std::string_view container = containerAt(stored->output.data());
    return {.outcome = OpenClOutcome::Succeeded,
            .container = std::string(container),
            .log = stored->output.substr(container.size())};
  }
  const Compiler &compiler = loadCompiler();
  const FileTime start = fileTimeNow();
  OpenClBuild build = run(compiler);
  if (build.outcome == OpenClOutcome::Succeeded)
    storeBuild(key, build.container + build.log, {build.dependencies, build.absentPaths, start});
  return build;
} catch (const std::runtime_error &brokenInstallation) {
  return {.log = std::string("error: ") + brokenInstallation.what() + "\n"};
}

} // namespace

// The working directory is no part of the key: the files that it leads to are looked at afresh.
OpenClBuild compileCached(const OpenClSourceJob &job) {
  // Naming every field makes a new one an error here, not a stale build.
  const auto &[source, headers, options, compileOnly] = job;
  CacheKey key;
  key.add("OpenCL source").add(source.name).add(source.text).add(options).add(compileOnly);
  for (const EmbeddedFile &header : headers)
    key.add(header.name).add(header.text);
  return cached(key, [&](const Compiler &compiler) { return compiler.compileOpenCl(job); });
}

OpenClBuild linkCached(const OpenClLinkJob &job) {
  const auto &[units, options] = job;
  CacheKey key;
  key.add("OpenCL link").add(options);
  for (const std::string_view unit : units)
    key.add(unit);
  return cached(key, [&](const Compiler &compiler) { return compiler.linkOpenCl(job); });
}

} // namespace crosslane::opencl
