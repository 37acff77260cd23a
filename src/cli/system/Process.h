#pragma once

#include "cli/system/Files.h"
#include "cli/system/Words.h"

namespace crosslane::cli {

/// As `exec` takes the words, which must outlive it.
std::vector<char *> argumentVector(const Words &words);

/// Throws Failure, with the status that a shell gives.
[[noreturn]] void failToStart(const std::string &program, int error);

/// Nothing when the variable is unset or empty.
std::optional<std::string> environmentValue(const std::string &name);

/// Searches PATH, unless the name has a slash.
std::optional<Path> findProgram(const std::string &name);

/// The same, passing over Crosslane's own tool of that name.
std::optional<Path> findForeignProgram(const std::string &name);

struct Completion {
  /// The exit status, or 128 plus the signal that ended the program.
  int status = 0;
  /// What it wrote to stdout and stderr.
  std::string output;
};

/// Runs a program to its end. Throws Failure when it cannot be started.
Completion runCaptured(const Words &command);

/// This process becomes the command, so its output, signals and status need no relaying.
[[noreturn]] void becomeCommand(const Words &command);

/// The same, with a first argument that need not name the executable.
[[noreturn]] void becomeCommandAs(const Path &executable, const Words &arguments);

/// The same for an executable held in memory, which so needs no place on any disk.
[[noreturn]] void becomeImage(std::string_view image, const Words &arguments);

} // namespace crosslane::cli
