#include "api/metal/programs/CachedCompiler.h"

#include "api/metal/base/ErrorObject.h"
#include "runtime/CachedBuild.h"

namespace crosslane::metal {
namespace {

Built cached(const CacheKey &key, const auto &run) {
  SourceBuild build = buildCached(key, run);
  if (!build.succeeded)
    throw LibraryError(LibraryCode::CompileFailure, build.diagnostics);
  return {std::move(build.output), std::move(build.diagnostics)};
}

} // namespace

Built compileCached(const MetalSourceJob &job) {
  // Naming every field makes a new one an error here, not a stale build.
  const auto &[path, text, arguments, version, fastMath, onlyPreprocesses] = job;
  CacheKey key;
  key.add("Metal source").add(path).add(text.value()).add(version).add(fastMath);
  key.add(onlyPreprocesses);
  for (const std::string &argument : arguments)
    key.add(argument);
  return cached(key, [&](const Compiler &compiler) { return compiler.compileMetal(job); });
}

Built buildPipelineCached(const MetalPipelineJob &job, CacheKey library) {
  const auto &[bytes, kernel, constants] = job;
  library.add("Metal pipeline").add(kernel);
  for (const auto &[index, value] : constants)
    library.add(index).add(value);
  return cached(library,
                [&](const Compiler &compiler) { return compiler.buildMetalPipeline(job); });
}

} // namespace crosslane::metal
