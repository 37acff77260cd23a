#include "cli/building/CachedBuild.h"

#include "cli/building/Link.h"
#include "cli/system/Process.h"
#include "compiler/ReusedBuild.h"
#include "support/BuildCache.h"
#include "support/Prefix.h"

#include <span>

namespace crosslane::cli {
namespace {

void addWords(CacheKey &key, const Words &words) {
  key.add(words.size());
  for (const auto &word : words)
    key.add(word);
}

CacheKey requestKey(const SourceJob &job) {
  // Naming every field makes a new one an error here, not a stale build.
  const auto &[path, language, output, flags, hostFlags, warpSize, cudaArch, fastMath,
               flushDenormals, fuseMultiplyAdd, relocatable, colourDiagnostics, usesCudaLibraries,
               files] = job;
  CacheKey key;
  addWords(key, {"source", compilerIdentity(), prefixDirectory(), std::filesystem::current_path()});
  key.add(path).add(static_cast<int>(language)).add(static_cast<int>(output));
  key.add(warpSize).add(cudaArch).add(fastMath).add(flushDenormals);
  key.add(fuseMultiplyAdd).add(relocatable).add(usesCudaLibraries);
  for (const auto &[name, text] : files)
    key.add(name).add(text);
  addWords(key, flags);
  addWords(key, hostFlags);
  for (const char *variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    key.add(environmentValue(variable).value_or(""));
  return key;
}

/// The files that the command names, and each place where one of its libraries could be.
/// Libraries of the distribution are not among them: those are shared, so a run sees the latest.
Words linkCandidates(const Words &command) {
  Words folders = split(environmentValue("LIBRARY_PATH").value_or(""), ":");
  folders.emplace_back("/usr/local/lib");
  Words libraries;
  Words files;
  for (const auto &word : std::span(command).subspan(1)) {
    if (word.starts_with("-L"))
      folders.push_back(word.substr(2));
    else if (word.starts_with("-l:"))
      libraries.push_back(word.substr(3));
    else if (word.starts_with("-l"))
      append(libraries, {"lib" + word.substr(2) + ".so", "lib" + word.substr(2) + ".a"});
    else
      files.push_back(word);
  }
  for (const Path folder : folders)
    for (const auto &library : libraries)
      files.push_back(folder / library);
  return files;
}

CacheKey executableKey(const Words &command, const std::vector<SourceBuild> &objects) {
  CacheKey key = commandKey(command);
  for (const auto &object : objects)
    key.add(object.output);
  return key;
}

} // namespace

CacheKey commandKey(const Words &command) {
  CacheKey key;
  addWords(key.add("executable"), command);
  for (const auto &file : linkCandidates(command))
    addFile(key, file);
  return key;
}

SourceBuild compileCached(const SourceJob &job) {
  return reuseOrBuild(requestKey(job), [&] { return loadCompiler().compileSource(job); });
}

std::string linkCached(const BuildPlan &plan, const std::vector<SourceBuild> &objects) {
  const Cache cache;
  const Words command = linkCommand(plan, Linked::Executable, "");
  const CacheKey key = executableKey(command, objects);
  if (auto image = cache.load(key))
    return std::move(*image);

  const TemporaryDirectory scratch;
  const Path executable = scratch.path() / "program";
  link(plan, objects, Linked::Executable, executable);
  std::string image = readFile(executable);
  const bool inputsAreUnchanged = executableKey(command, objects).text() == key.text();
  if (inputsAreUnchanged)
    cache.store(key, image);
  return image;
}

} // namespace crosslane::cli
