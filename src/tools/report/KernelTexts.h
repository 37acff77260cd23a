// An OpenCL program is compiled from text in memory. This finds the file that the text came from.
#pragma once

#include "tools/report/Problem.h"

#include <map>

namespace crosslane::reports {

struct FilePosition {
  Path path;
  uint32_t line = 0;
  uint32_t column = 0;
};

class KernelTexts {
public:
  /// Looks in these files, then in the kernel files in their folders and in the working directory.
  explicit KernelTexts(std::vector<Path> inputs) : inputs(std::move(inputs)) {}

  /// Where a position in a saved text is in the user's files. Either the file holds the whole text,
  /// as a script does, or the text holds a whole kernel file, as when macros are put before it.
  std::optional<FilePosition> findOrigin(const FilePosition &saved);

private:
  /// Lines that a saved text and a file share.
  struct Overlap {
    FilePosition inText;
    FilePosition inFile;
    uint32_t lines = 0;
    bool isWholeOfBoth = false;
  };

  [[nodiscard]] std::vector<Path> candidates() const;
  [[nodiscard]] std::vector<Overlap> findOverlaps(const Path &saved) const;

  std::vector<Path> inputs;
  std::map<Path, std::vector<Overlap>> overlaps;
};

} // namespace crosslane::reports
