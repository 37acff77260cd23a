#include "support/BuildCache.h"

#include "support/Files.h"

#include <algorithm>
#include <cstdlib>
#include <sys/stat.h>

namespace crosslane {
namespace {

/// A request's entry is a manifest: paths, each behind one of these marks and ended by a null.
constexpr char wasRead = '+';
constexpr char wasAbsent = '-';
/// Or, if the build looked at no file, this mark and the output itself.
constexpr char isOutput = '=';

bool isBypassed() {
  const char *step = std::getenv("CROSSLANE_DUMP");
  return step && *step != '\0';
}

std::string writeManifest(const FilesSeen &seen) {
  std::string manifest;
  for (const auto &path : seen.dependencies)
    manifest += wasRead + path + '\0';
  for (const auto &path : seen.absentPaths)
    manifest += wasAbsent + path + '\0';
  return manifest;
}

std::vector<std::string> listedPaths(const std::string &manifest, char mark) {
  std::vector<std::string> paths;
  for (size_t at = 0; at < manifest.size(); at = manifest.find('\0', at) + 1)
    if (manifest[at] == mark)
      paths.emplace_back(&manifest[at + 1]);
  return paths;
}

/// The key of the output that the files give as they are now; nothing if a new one has appeared.
std::optional<CacheKey> outputKey(CacheKey key, const std::string &manifest) {
  if (std::ranges::any_of(listedPaths(manifest, wasAbsent), isPresent))
    return std::nullopt;
  key.add(manifest);
  for (const auto &path : listedPaths(manifest, wasRead))
    addFile(key, path);
  return key;
}

/// A file that was saved during a build may not be what the build read.
bool areUnchanged(const FilesSeen &seen) {
  return std::ranges::all_of(seen.dependencies, [&](const std::string &file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 &&
           FileTime(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) < seen.buildStart;
  });
}

} // namespace

FileTime fileTimeNow() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return {time.tv_sec, time.tv_nsec};
}

std::optional<StoredBuild> loadBuild(const CacheKey &request) {
  const Cache cache;
  const std::optional<std::string> entry = isBypassed() ? std::nullopt : cache.load(request);
  if (!entry)
    return std::nullopt;
  if (entry->starts_with(isOutput))
    return StoredBuild{.output = entry->substr(1)};
  if (const auto current = outputKey(request, *entry))
    if (auto output = cache.load(*current))
      return StoredBuild{std::move(*output), listedPaths(*entry, wasRead)};
  return std::nullopt;
}

void storeBuild(const CacheKey &request, std::string_view output, const FilesSeen &seen) {
  if (isBypassed())
    return;
  const Cache cache;
  const std::string manifest = writeManifest(seen);
  if (manifest.empty()) {
    cache.store(request, isOutput + std::string(output));
    return;
  }
  const auto current = outputKey(request, manifest);
  if (current && areUnchanged(seen) && cache.store(*current, output))
    cache.store(request, manifest);
}

void addFile(CacheKey &key, const std::filesystem::path &file) {
  const auto contents = tryReadFile(file);
  key.add(contents.has_value());
  if (contents)
    key.add(*contents);
}

} // namespace crosslane
