// Users' text, made safe for a terminal: control characters and bytes that are not UTF-8 are
// written as escapes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace crosslane::reports {

std::string printable(std::string_view text);

struct Excerpt {
  std::string text;
  /// The terminal cells before the character that the column names.
  size_t indent = 0;
};

/// A source line with its tabs expanded, cut to the part around the column if it is long. The
/// column counts bytes from 1; 0 stands for the first character that is not blank.
Excerpt excerptOf(std::string_view line, uint32_t column);

} // namespace crosslane::reports
