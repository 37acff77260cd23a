// `crosslane launch`: one kernel, with no host program.
#pragma once

#include "cli/system/Words.h"

namespace crosslane::cli {

struct LaunchRequest {
  std::string file;
  std::string kernel;
  std::string language;
  Words flags;
  /// Such as "16x16"; empty if not given.
  std::string grid;
  std::string block;
  size_t sharedBytes = 0;
  /// In the parameters' order, or as NAME=VALUE. docs/library.md has the forms.
  Words arguments;
};

/// Writes its outputs only if the kernel has ended well. Throws Failure.
void launchKernel(const LaunchRequest &request);

} // namespace crosslane::cli
