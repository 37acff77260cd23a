#include "cli/building/Shaders.h"

#include "cli/building/CachedBuild.h"
#include "cli/building/Outputs.h"
#include "cli/system/Failure.h"
#include "compiler/Compiler.h"
#include "compiler/ReusedBuild.h"
#include "ir/Container.h"
#include "support/BuildCache.h"
#include "support/Prefix.h"

#include <algorithm>
#include <cstdio>

namespace crosslane::cli {
namespace {

/// A library; LLVM bitcode, bare and in Apple's wrapper; and an archive for several GPUs.
constexpr std::string_view appleMagics[] = {"MTLB", "BC\xc0\xde", "\xde\xc0\x17\x0b",
                                            "\xcb\xfe\xba\xbe"};

CacheKey requestKey(const MetalSourceJob &job) {
  // Naming every field makes a new one an error here, not a stale build.
  const auto &[path, text, arguments, version, fastMath, onlyPreprocesses] = job;
  CacheKey key;
  key.add("shader").add(compilerIdentity()).add(prefixDirectory().native());
  key.add(std::filesystem::current_path().native()).add(path).add(text.value_or(""));
  key.add(version).add(fastMath).add(onlyPreprocesses);
  for (const auto &argument : arguments)
    key.add(argument);
  return key;
}

SourceBuild loadUnit(const BuildRequest &request, const std::string &file) {
  if (!hasShaderLibrarySuffix(file)) {
    const MetalSourceJob job = shaderJob(request, file);
    return reuseOrBuild(requestKey(job), [&] { return compileShader(job); });
  }
  SourceBuild unit{.succeeded = true, .output = readFile(file), .dependencies = {file}};
  requireShaderLibrary(file, unit.output);
  return unit;
}

std::string linkCached(const std::vector<SourceBuild> &units) {
  CacheKey key;
  key.add("shader library").add(compilerIdentity());
  std::vector<std::string_view> libraries;
  for (const auto &unit : units)
    key.add(libraries.emplace_back(unit.output));
  if (auto stored = loadBuild(key))
    return std::move(stored->output);
  SourceBuild linked = loadCompiler().linkMetal(libraries);
  std::fputs(linked.diagnostics.c_str(), stderr);
  if (!linked.succeeded)
    fail("linking the shaders failed");
  storeBuild(key, linked.output, {});
  return std::move(linked.output);
}

} // namespace

bool isBuiltByApple(std::string_view contents) {
  return std::ranges::any_of(appleMagics, [&](auto magic) { return contents.starts_with(magic); });
}

void requireShaderLibrary(const std::string &name, std::string_view contents) {
  if (isBuiltByApple(contents))
    fail("'{}' was built by Apple's tools, whose code Crosslane cannot run; give it the .metal "
         "source instead",
         name);
  try {
    const UnitSignature signature = readContainer(contents).signature;
    if (signature.dialect != "metal")
      fail("'{}' holds {} kernels, and is no Metal library", name, signature.dialect);
  } catch (const ContainerError &error) {
    fail("'{}': {}", name, error.what());
  }
}

MetalSourceJob shaderJob(const BuildRequest &request, const std::string &file) {
  readSource(file);
  MetalSourceJob job = request.shaderSettings;
  job.path = asOperand(file);
  return job;
}

SourceBuild compileShader(const MetalSourceJob &job) {
  SourceBuild build = loadCompiler().compileMetal(job);
  std::fputs(build.diagnostics.c_str(), stderr);
  if (!build.succeeded)
    fail("'{}' did not compile", job.path);
  if (!job.text && std::ranges::count(build.dependencies, job.path) == 0)
    build.dependencies.push_back(job.path);
  return build;
}

SourceBuild linkShaders(const std::vector<SourceBuild> &units) {
  return {.succeeded = true,
          .output = units.size() == 1 ? units.front().output : linkCached(units),
          .dependencies = filesReadBy(units)};
}

SourceBuild buildShaderLibrary(const BuildRequest &request, const Words &files) {
  std::vector<SourceBuild> units;
  for (const auto &file : files)
    units.push_back(loadUnit(request, file));
  return linkShaders(units);
}

} // namespace crosslane::cli
