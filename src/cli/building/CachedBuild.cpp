#include "cli/building/CachedBuild.h"

#include "cli/building/Link.h"
#include "cli/system/Process.h"
#include "compiler/Compiler.h"
#include "support/Cache.h"
#include "support/Prefix.h"

#include <algorithm>
#include <ctime>
#include <span>
#include <sys/stat.h>

namespace crosslane::cli {
namespace {

/// A manifest lists paths, each behind one of these marks and ended by a null.
constexpr char wasRead = '+';
constexpr char wasAbsent = '-';

void addWords(CacheKey &key, const Words &words) {
  key.add(words.size());
  for (const auto &word : words)
    key.add(word);
}

void addFile(CacheKey &key, const Path &file) {
  const auto contents = tryReadFile(file);
  key.add(contents.has_value());
  if (contents)
    key.add(*contents);
}

CacheKey manifestKey(const SourceJob &job) {
  // Naming every field makes a new one an error here, not a stale build.
  const auto &[path, language, output, flags, hostFlags, warpSize, cudaArch, fastMath,
               flushDenormals, fuseMultiplyAdd, relocatable, colourDiagnostics] = job;
  CacheKey key;
  addWords(key, {"source", compilerIdentity(), prefixDirectory(), std::filesystem::current_path()});
  key.add(path).add(static_cast<int>(language)).add(static_cast<int>(output));
  key.add(warpSize).add(cudaArch).add(fastMath).add(flushDenormals);
  key.add(fuseMultiplyAdd).add(relocatable);
  addWords(key, flags);
  addWords(key, hostFlags);
  for (const char *variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    key.add(environmentValue(variable).value_or(""));
  return key;
}

std::string writeManifest(const SourceBuild &build) {
  std::string manifest;
  for (const auto &path : build.dependencies)
    manifest += wasRead + path + '\0';
  for (const auto &path : build.absentPaths)
    manifest += wasAbsent + path + '\0';
  return manifest;
}

Words listedPaths(std::string_view manifest, char mark) {
  Words paths;
  for (const auto &entry : split(manifest, {"\0", 1}))
    if (entry.front() == mark)
      paths.push_back(entry.substr(1));
  return paths;
}

/// The key of the output that the files give as they are now; nothing if a new one has appeared.
std::optional<CacheKey> outputKey(CacheKey key, std::string_view manifest) {
  if (std::ranges::any_of(listedPaths(manifest, wasAbsent), isPresent))
    return std::nullopt;
  key.add(manifest);
  for (const auto &path : listedPaths(manifest, wasRead))
    addFile(key, path);
  return key;
}

using Moment = std::pair<time_t, long>;

/// By the clock that stamps files.
Moment now() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return {time.tv_sec, time.tv_nsec};
}

/// A file that was saved during a build may not be what the build read.
bool unchangedSince(const Words &files, Moment start) {
  return std::ranges::all_of(files, [&](const std::string &file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 &&
           Moment(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) < start;
  });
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
  CacheKey key;
  addWords(key.add("executable"), command);
  for (const auto &object : objects)
    key.add(object.output);
  for (const auto &file : linkCandidates(command))
    addFile(key, file);
  return key;
}

} // namespace

SourceBuild compileCached(const SourceJob &job) {
  if (environmentValue("CROSSLANE_DUMP"))
    return loadCompiler().compileSource(job);
  const Cache cache;
  const CacheKey key = manifestKey(job);
  if (const auto manifest = cache.load(key))
    if (const auto current = outputKey(key, *manifest))
      if (auto output = cache.load(*current))
        return {.succeeded = true,
                .output = std::move(*output),
                .dependencies = listedPaths(*manifest, wasRead)};

  const Compiler &compiler = loadCompiler();
  const Moment start = now();
  SourceBuild build = compiler.compileSource(job);
  if (!build.succeeded)
    return build;
  const std::string manifest = writeManifest(build);
  const auto current = outputKey(key, manifest);
  if (current && unchangedSince(build.dependencies, start) && cache.store(*current, build.output))
    cache.store(key, manifest);
  return build;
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
