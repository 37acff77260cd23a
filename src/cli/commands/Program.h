// What `run`, `check` and `debug` start.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

/// Sources to build and the arguments for their program, or else a command.
struct ProgramRequest {
  std::optional<BuildRequest> build;
  Words words;
};

struct Program {
  /// The argument vector.
  Words command;
  /// The executable, if it was built here. Otherwise the command's first word names it.
  std::string image;
  /// Every file that the build read or was given, from the root.
  std::vector<Path> inputs;
};

/// The start of the command for a script or an executable; empty for any other file.
Words readyCommand(const Path &file);

/// Builds what needs it, and gives this process the environment and the working directory that the
/// program must inherit. Throws Failure.
Program prepareProgram(const ProgramRequest &request);

/// What to execute. An image is first written into the folder, which the caller removes.
Path placeExecutable(const Program &program, const Path &folder);

} // namespace crosslane::cli
