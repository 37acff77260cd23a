// The cache, for builds that find out which files they read only as they run. With CROSSLANE_DUMP
// set, it holds nothing.
#pragma once

#include "support/Cache.h"

#include <ctime>
#include <span>
#include <vector>

namespace crosslane {

using FileTime = std::pair<time_t, long>;

/// By the clock that stamps files.
FileTime fileTimeNow();

/// What a build saw of the file system.
struct FilesSeen {
  std::span<const std::string> dependencies;
  std::span<const std::string> absentPaths;
  FileTime buildStart;
};

struct StoredBuild {
  std::string output;
  std::vector<std::string> dependencies;
};

/// `request` covers all that the build depends on but files. Nothing if a dependency differs now,
/// or an absent path has appeared.
std::optional<StoredBuild> loadBuild(const CacheKey &request);

void storeBuild(const CacheKey &request, std::string_view output, const FilesSeen &seen);

/// Adds what the file holds now, or that it cannot be read.
void addFile(CacheKey &key, const std::filesystem::path &file);

} // namespace crosslane
