#pragma once

#include "support/Files.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace crosslane::cli {

using Path = std::filesystem::path;

/// Throws Failure, with the reason.
std::string readFile(const Path &path);

/// Throws Failure, with the reason.
void writeFile(const Path &path, std::string_view contents);

/// The same, as a linker writes a program: a new file, so that the old one may be running.
void writeExecutable(const Path &path, std::string_view contents);

/// The same, but a program that reads the file meanwhile sees all of the old or all of the new.
void replaceFile(const Path &path, std::string_view contents);

/// False, with errno set, when the contents were not all written.
bool writeAll(int descriptor, std::string_view contents);

bool isSameFile(const Path &first, const Path &second);

/// A private folder that goes, with all that it holds, when this object does.
class TemporaryDirectory {
public:
  TemporaryDirectory();
  ~TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory &) = delete;
  TemporaryDirectory &operator=(const TemporaryDirectory &) = delete;

  const Path &path() const { return root; }

private:
  Path root;
};

} // namespace crosslane::cli
