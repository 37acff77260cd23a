// From text to containers, through the cache. Everything here throws CompileError.
#pragma once

#include <crosslane/crosslane.hpp>
#include <utility>

namespace crosslane::api {

enum class Dialect : uint8_t { Cuda, Hip, OpenCl, Metal, Mncl };

struct Source {
  /// An empty path is for text that is on no disk.
  Source(const std::filesystem::path &path, std::string text, const Options &options);

  [[nodiscard]] std::string_view language() const;
  /// For Metal, a library. `entry` chooses one of MNCL's.
  [[nodiscard]] std::string compile(const std::string &entry = "") const;
  /// The same with a template's instance, and that kernel's symbol.
  [[nodiscard]] std::pair<std::string, std::string> instantiate(const std::string &name) const;
  /// The functions that MNCL's macro marks.
  [[nodiscard]] std::vector<std::string> mnclEntries() const;

  const std::string text;
  const Dialect dialect;
  const bool isOnDisk;
  const std::string path;
  const std::vector<std::string> flags;
};

/// The container of one kernel of a Metal library.
std::string buildPipeline(std::string_view library, const std::string &kernel);

} // namespace crosslane::api
