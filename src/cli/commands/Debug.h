// Starts gdb, with our extension, on the reference engine. These throw Failure.
#pragma once

#include "cli/commands/Program.h"

namespace crosslane::cli {

struct DebugOptions {
  /// Whether the program runs without the checker.
  bool unchecked = false;
  /// As gdb takes them.
  Words forGdb;
};

constexpr const char *debuggedDevice = "reference";

/// A gdb that can run the extension.
Path findDebugger();

/// `crosslane debug`.
[[noreturn]] void debugProgram(const ProgramRequest &request, const DebugOptions &options);

/// `cuda-gdb`, which has gdb's command line, and `--no-check`.
[[noreturn]] void runCudaGdb(Words arguments);

} // namespace crosslane::cli
