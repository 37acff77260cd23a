#pragma once

#include <map>
#include <set>
#include <string>

namespace crosslane {

/// A replacement of some bytes of a file. It keeps line breaks, so that line numbers hold.
struct SourceEdit {
  std::string path;
  size_t offset = 0;
  size_t length = 0;
  std::string text;

  auto operator<=>(const SourceEdit &) const = default;
};

/// The text that Clang reads in place of each edited file. The files themselves never change.
using RepairedFiles = std::map<std::string, std::string>;

/// False if a file can no longer be read.
bool applyEdits(const std::set<SourceEdit> &edits, RepairedFiles &files);

} // namespace crosslane
