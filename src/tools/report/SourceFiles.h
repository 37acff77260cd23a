// The names and the lines of the files that findings cite.
#pragma once

#include "tools/report/Problem.h"

#include <map>

namespace crosslane::reports {

/// Whether the file is Crosslane's, a compiler's or the system's, and so not the user's to mend.
bool isSystemFile(const Path &path);

/// Without a byte order mark, and with '\n' for each line end that a compiler accepts.
std::string withPlainLineEnds(std::string_view text);

class SourceFiles {
public:
  /// `given` holds the files that the user named while in `userFolder`, as they were spelt.
  SourceFiles(Path userFolder, const std::vector<std::string> &given);

  /// The path starts from the root, and the column is a compiler's.
  Place placeIn(const Path &path, uint32_t line, uint32_t column);

private:
  struct File {
    std::string name;
    Path path;
    std::vector<std::string> lines;
    bool hasByteOrderMark = false;
  };

  [[nodiscard]] File open(const Path &path);
  [[nodiscard]] std::string nameFor(const Path &path, const Path &real) const;

  Path userFolder;
  /// By real path, so that a file has one name however it is reached.
  std::map<Path, std::string> names;
  std::map<Path, File> files;
};

} // namespace crosslane::reports
