#pragma once

#include "runtime/Error.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

namespace crosslane {

/// The error that the call throws, if any.
inline std::optional<Error> errorOf(auto call) {
  try {
    call();
    return std::nullopt;
  } catch (const Error &error) {
    return error;
  }
}

#define EXPECT_FAULT(expected, ...)                                                                \
  EXPECT_EQ(errorOf([&] { __VA_ARGS__; }).value_or(Error(Fault::System, "")).fault(), expected)

/// A new, empty directory, removed afterwards.
class ScratchDirectory {
public:
  ScratchDirectory() {
    std::string pattern = std::filesystem::temp_directory_path() / "crosslane test XXXXXX";
    path = mkdtemp(pattern.data());
  }
  ScratchDirectory(const ScratchDirectory &) = delete;
  ScratchDirectory &operator=(const ScratchDirectory &) = delete;
  ~ScratchDirectory() { remove_all(path); }

  std::filesystem::path path;
};

inline std::string readFile(const std::filesystem::path &path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

inline void writeFile(const std::filesystem::path &path, std::string_view contents) {
  create_directories(path.parent_path());
  std::ofstream(path) << contents;
}

inline std::vector<std::filesystem::path> filesBelow(const std::filesystem::path &directory) {
  std::vector<std::filesystem::path> files;
  for (const auto &entry : std::filesystem::recursive_directory_iterator(directory))
    if (entry.is_regular_file())
      files.push_back(entry);
  return files;
}

} // namespace crosslane
