#include "support/Cache.h"

#include "support/Descriptor.h"
#include "support/Files.h"

#include <algorithm>
#include <cstdlib>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vector>
#include <xxhash.h>

namespace crosslane {
namespace {

namespace fs = std::filesystem;

constexpr size_t keyDigits = 32;
/// Entries are spread over folders by their first digit, so that a store scans only one of them.
constexpr uint64_t folderCount = 16;
/// An entry's time says when it was last used, give or take this.
constexpr time_t touchIntervalSeconds = 600;

/// It covers the key too, so that an entry under another's name is a miss.
std::string checksumOf(CacheKey key, std::string_view contents) { return key.add(contents).text(); }

bool isPrivateFile(const struct stat &status) {
  return S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// Writing past the process's limit would end it with a signal.
bool fitsFileSizeLimit(size_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes <= limit.rlim_cur;
}

/// Creates a file under a new name made from the pattern, or leaves none.
bool writeTemporary(std::string &pattern, std::string_view contents, std::string_view checksum) {
  const Descriptor file(mkostemp(pattern.data(), O_CLOEXEC));
  if (file.number < 0)
    return false;
  const bool written = transferAll(write, file, contents.data(), contents.size()) &&
                       transferAll(write, file, checksum.data(), checksum.size()) &&
                       fchmod(file.number, S_IRWXU) == 0;
  if (!written)
    unlink(pattern.c_str());
  return written;
}

/// An entry, or a temporary file that a killed process left. The user's own files are never ours.
bool isOurs(const fs::path &path) {
  const std::string stem = path.stem();
  return stem.size() == keyDigits && stem.find_first_not_of("0123456789abcdef") == stem.npos;
}

/// Scanning a folder of thousands would cost more than building a small kernel. So entries draw
/// lots by their size, and a folder is trimmed about once for each 64th of it that is written.
bool isTurnToTrim(const CacheKey &key, uint64_t entryBytes, uint64_t folderCapacity) {
  const uint64_t lot = std::stoull(key.text().substr(keyDigits / 2), nullptr, 16);
  return lot % ((folderCapacity / 64) + 1) <= entryBytes;
}

/// Drops the oldest entries beside `newest` until its folder fits.
void trimFolder(const fs::path &newest, uint64_t capacity) {
  struct Entry {
    std::pair<time_t, long> used;
    uint64_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  uint64_t total = 0;
  std::error_code error;
  for (fs::directory_iterator file(newest.parent_path(), error), end; !error && file != end;
       file.increment(error)) {
    struct stat status{};
    if (!isOurs(file->path()) || lstat(file->path().c_str(), &status) != 0)
      continue;
    const auto bytes = static_cast<uint64_t>(status.st_size);
    total += bytes;
    if (file->path() != newest)
      entries.push_back({{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, bytes, file->path()});
  }
  std::ranges::sort(entries, {}, &Entry::used);
  for (auto entry = entries.begin(); total > capacity && entry != entries.end(); ++entry) {
    unlink(entry->path.c_str());
    total -= entry->bytes;
  }
}

} // namespace

CacheKey &CacheKey::add(std::string_view bytes) {
  const XXH128_hash_t part = XXH3_128bits(bytes.data(), bytes.size());
  const uint64_t chain[] = {low, high, part.low64, part.high64};
  const XXH128_hash_t whole = XXH3_128bits(chain, sizeof chain);
  low = whole.low64;
  high = whole.high64;
  return *this;
}

std::string CacheKey::text() const { return fmt::format("{:016x}{:016x}", high, low); }

fs::path cacheDirectory() {
  constexpr std::pair<const char *, const char *> places[] = {
      {"CROSSLANE_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/crosslane"}, {"HOME", "/.cache/crosslane"}};
  for (const auto &[variable, suffix] : places) {
    const char *value = std::getenv(variable);
    std::error_code error;
    if (value && *value != '\0')
      return fs::absolute(std::string(value) + suffix, error);
  }
  return {};
}

Cache::Cache(fs::path directory, uint64_t capacity)
    : directory(std::move(directory)), capacity(capacity) {}

fs::path Cache::pathOf(const CacheKey &key) const {
  const std::string name = key.text();
  return directory / name.substr(0, 1) / name;
}

std::optional<std::string> Cache::load(const CacheKey &key) const {
  if (directory.empty())
    return std::nullopt;
  const Descriptor file(open(pathOf(key).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status{};
  if (fstat(file.number, &status) != 0 || !isPrivateFile(status))
    return std::nullopt;
  const auto size = static_cast<size_t>(status.st_size);
  if (size < keyDigits || size > capacity)
    return std::nullopt;

  std::string contents(size, '\0');
  if (!transferAll(read, file, contents.data(), size))
    return std::nullopt;
  const std::string checksum = contents.substr(size - keyDigits);
  contents.resize(size - keyDigits);
  if (checksum != checksumOf(key, contents))
    return std::nullopt;
  if (time(nullptr) - status.st_mtime > touchIntervalSeconds)
    futimens(file.number, nullptr);
  return contents;
}

std::optional<fs::path> Cache::find(const CacheKey &key) const {
  return load(key) ? std::optional(pathOf(key)) : std::nullopt;
}

bool Cache::store(const CacheKey &key, std::string_view contents) const {
  const size_t size = contents.size() + keyDigits;
  if (directory.empty() || size > capacity || !fitsFileSizeLimit(size))
    return false;
  const fs::path path = pathOf(key);
  createPrivateDirectories(path.parent_path());
  std::string temporary = path.string() + ".XXXXXX";
  if (!writeTemporary(temporary, contents, checksumOf(key, contents)))
    return false;
  if (rename(temporary.c_str(), path.c_str()) != 0) {
    unlink(temporary.c_str());
    return false;
  }
  if (isTurnToTrim(key, size, capacity / folderCount))
    trimFolder(path, capacity / folderCount);
  return true;
}

} // namespace crosslane
