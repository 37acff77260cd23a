#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace crosslane {

/// A 128-bit hash of all that an entry depends on. The order and the boundaries of parts count.
class CacheKey {
public:
  CacheKey &add(std::string_view bytes);
  CacheKey &add(std::integral auto number) { return add(std::to_string(number)); }

  /// 32 hexadecimal digits.
  [[nodiscard]] std::string text() const;

private:
  uint64_t low = 0;
  uint64_t high = 0;
};

/// CROSSLANE_CACHE_DIR, else `crosslane` in XDG_CACHE_HOME or ~/.cache; empty if none is set.
std::filesystem::path cacheDirectory();

/// Files on disk, found by key. Any number of processes may share the directory, and it may be
/// deleted at any time. An entry that is damaged, or that another user could have written, is a
/// miss. No failure of the file system is thrown.
///
/// An entry's file is its contents and then a checksum, and is executable: a stored program can be
/// run where it lies.
class Cache {
public:
  static constexpr uint64_t defaultCapacity = uint64_t{2} << 30;

  /// Past about `capacity` bytes, the entries that have been unused for longest are dropped.
  explicit Cache(std::filesystem::path directory = cacheDirectory(),
                 uint64_t capacity = defaultCapacity);

  [[nodiscard]] std::optional<std::string> load(const CacheKey &key) const;
  /// The file of an intact entry.
  [[nodiscard]] std::optional<std::filesystem::path> find(const CacheKey &key) const;
  /// Whether the entry could be written.
  bool store(const CacheKey &key, std::string_view contents) const;

private:
  [[nodiscard]] std::filesystem::path pathOf(const CacheKey &key) const;

  std::filesystem::path directory;
  uint64_t capacity;
};

} // namespace crosslane
