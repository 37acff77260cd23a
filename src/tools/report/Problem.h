// A finding as its reader sees it: in the user's own files, with its repeats counted.
#pragma once

#include "tools/findings/Finding.h"

#include <filesystem>
#include <optional>

namespace crosslane::reports {

using Path = std::filesystem::path;

struct Place {
  /// As the user would write it. Host code without lines is `MODULE+0xOFFSET`.
  std::string file;
  /// Where the text is, from the root; empty for code without lines.
  Path path;
  /// 0 when unknown. Columns count bytes.
  uint32_t line = 0;
  uint32_t column = 0;
  std::string function;
  /// The line's text, if the file can be read.
  std::optional<std::string> text;
  /// Whether building the code with `-g` would give it a line.
  bool lacksLineTable = false;
};

struct Site {
  findings::Location logged;
  /// In the user's code: the place, then the calls that led to it. Empty if nothing is known.
  std::vector<Place> places;

  /// One with no file, if nothing is known.
  [[nodiscard]] Place place() const { return places.empty() ? Place{} : places.front(); }
};

struct Problem {
  /// The first entry of its kind in the log, with the count of all of them.
  findings::Finding finding;
  /// The finding's own, unless they cite a line that has another number in the user's file.
  std::string message;
  std::string hint;
  std::vector<Site> sites;

  [[nodiscard]] Place place() const { return sites.empty() ? Place{} : sites.front().place(); }
  [[nodiscard]] bool isError() const { return finding.severity == findings::Severity::Error; }
  [[nodiscard]] const char *severity() const { return isError() ? "error" : "warning"; }
};

/// The sites that tell the problem from another. If the log marks none, that is all of them.
std::vector<const Site *> identifyingSites(const Problem &problem);

/// Equal for repeats, whichever process or command saw them.
std::string identityOf(const Problem &problem);

} // namespace crosslane::reports
