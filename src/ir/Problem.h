#pragma once

#include <string>

namespace crosslane {

struct SourcePosition {
  /// Empty when unknown.
  std::string file;
  unsigned line = 0;
  unsigned column = 0;

  bool operator==(const SourcePosition &) const = default;
};

/// An error in the user's program that we find, not Clang.
struct Problem {
  SourcePosition where;
  std::string text;

  bool operator==(const Problem &) const = default;
};

} // namespace crosslane
