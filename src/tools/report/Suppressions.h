// Findings that the user knows of, and does not want to hear of again.
#pragma once

#include "tools/report/Problem.h"

namespace crosslane::reports {

class Suppressions {
public:
  /// Adds the `KIND:PATTERN` lines of a file's text. Throws std::runtime_error, naming the line.
  void read(std::string_view text, const std::string &fileName);

  void ignore(const std::string &kind) { rules.push_back({kind, "*"}); }

  [[nodiscard]] bool cover(const Problem &problem) const;

private:
  struct Rule {
    std::string kind;
    std::string pattern;
  };

  std::vector<Rule> rules;
};

} // namespace crosslane::reports
