// Shows problems as a compiler shows its errors.
#pragma once

#include "tools/report/Problem.h"

#include <cstdio>

namespace crosslane::reports {

/// "1 error", "2 errors".
std::string counted(uint64_t count, std::string_view noun);

class Printer {
public:
  /// Colours the text if the stream is a terminal and NO_COLOR is not set.
  explicit Printer(std::FILE *stream);

  /// Prints the problems that the list has gained, with their repeats so far.
  void printNew(const std::vector<Problem> &problems);

  /// Prints how often each problem came again after it was shown.
  void printLateRepeats(const std::vector<Problem> &problems);

private:
  std::string describe(const Problem &problem);
  [[nodiscard]] std::string heading(const Place &place, const char *title, const char *colour,
                                    std::string_view text) const;
  [[nodiscard]] std::string excerpt(const Place &place, std::string_view label) const;
  [[nodiscard]] std::string paint(const char *colour, std::string_view text) const;
  void print(const std::string &text) const;

  std::FILE *stream;
  bool usesColour;
  bool askedForLines = false;
  /// The count of each problem when it was printed.
  std::vector<uint64_t> shownCounts;
};

} // namespace crosslane::reports
