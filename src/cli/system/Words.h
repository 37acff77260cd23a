#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crosslane::cli {

/// A command line, or part of one.
using Words = std::vector<std::string>;

inline void append(Words &words, const Words &more) {
  words.insert(words.end(), more.begin(), more.end());
}

/// The non-empty pieces between separators.
Words split(std::string_view text, std::string_view separators);

/// Splits as compilers split a response file: quotes group, and a backslash escapes.
Words splitQuoted(std::string_view text, std::string_view separators = " \t\r\n");

/// Text that a POSIX shell reads back as this one word.
std::string quoteForShell(std::string_view word);

std::string joinForShell(const Words &words);

} // namespace crosslane::cli
