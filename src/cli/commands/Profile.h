// `crosslane profile`: everything outside the profiled processes.
#pragma once

#include "cli/commands/Program.h"
#include "tools/profile/count/Tally.h"

namespace crosslane::cli {

struct ProfileOptions {
  /// The files to write, if not empty.
  std::string json;
  std::string html;
  std::string trace;
  bool timeOnly = false;
  bool countOnly = false;
  profile::CountSettings counting;
};

/// Returns the exit status, or dies by the signal that ended the program. Throws Failure.
int profileProgram(const ProgramRequest &request, const ProfileOptions &options);

} // namespace crosslane::cli
