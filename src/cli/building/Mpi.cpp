#include "cli/building/Mpi.h"

#include "cli/system/Failure.h"
#include "cli/system/Process.h"

namespace crosslane::cli {

bool isMpiWrapper(const std::string &compiler) {
  return Path(compiler).filename().native().starts_with("mpi") && !is_directory(Path(compiler));
}

Words mpiIncludeFlags(const std::string &wrapper) {
  const auto program = findProgram(wrapper);
  if (!program)
    fail("MPI programs need '{}'; on Debian or Ubuntu, run: sudo apt install libopenmpi-dev",
         wrapper);
  const auto [status, command] = runCaptured({*program, "-show"});
  if (status != 0)
    fail("'{} -show' failed: {}", wrapper, command);
  Words flags;
  for (const auto &word : splitQuoted(command))
    if (word.starts_with("-I"))
      append(flags, {"-isystem", word.substr(2)});
  return flags;
}

} // namespace crosslane::cli
