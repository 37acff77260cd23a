// `crosslane check`: everything outside the checked processes.
#pragma once

#include "cli/commands/Program.h"

namespace crosslane::cli {

struct CheckOptions {
  /// The files to write, if not empty.
  std::string json;
  std::string sarif;
  std::string html;
  Words suppressionFiles;
  Words ignoredKinds;
  bool nan = false;
  /// 0 leaves it to the checker.
  uint32_t deadlockSeconds = 0;
};

/// Returns the exit status, or dies by the signal that ended the program. Throws Failure.
int checkProgram(const ProgramRequest &request, const CheckOptions &options);

/// Under a `crosslane check`, becomes the program, which gets host lines and a file that outlasts
/// it for the report's sake. Otherwise it does nothing.
void runIfWithinCheck(const ProgramRequest &request);

/// Prints the log entries on standard input as findings. `inputs` may hold OpenCL sources.
void renderLog(const Path &runFolder, const Words &inputs);

} // namespace crosslane::cli
