#pragma once

#include "compiler/SourceJobs.h"

namespace crosslane {

/// Its output is a binary, as ir/MnclBinary.h describes.
struct MnclJob {
  /// C, unless its suffix is one of C++'s.
  std::string path;
  /// Empty for the only function that is marked as an entry.
  std::string entry;
  /// Clang's -D, -U, -I and -W.
  std::vector<std::string> arguments;
  bool fuseMultiplyAdd = true;
};

} // namespace crosslane
