#include "api/opencl/programs/CachedCompiler.h"

#include "runtime/CachedBuild.h"

namespace crosslane::opencl {
namespace {

OpenClBuild cached(const CacheKey &key, const auto &run) try {
  OpenClOutcome outcome = OpenClOutcome::Succeeded;
  SourceBuild build = buildCached(key, [&](const Compiler &compiler) {
    OpenClBuild fresh = run(compiler);
    outcome = fresh.outcome;
    return asSourceBuild(std::move(fresh));
  });
  return {outcome, std::move(build.output), std::move(build.diagnostics)};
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
