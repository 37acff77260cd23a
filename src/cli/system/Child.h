// A program that runs while this process watches it.
#pragma once

#include "cli/system/Files.h"
#include "cli/system/Words.h"

#include <array>
#include <chrono>
#include <csignal>

namespace crosslane::cli {

struct Ending {
  int status = 0;
  /// The signal that ended the program, or 0.
  int signal = 0;
};

/// From now on, signals that would end this process wait for a Child to pass them on, so that it
/// can always clean up. Returns the mask that the process had.
sigset_t holdSignals();

/// Descriptors to be a program's stdin, stdout and stderr. Otherwise it has ours.
using Streams = std::array<std::optional<int>, 3>;

class Child {
public:
  /// Searches PATH for the executable. Throws Failure when it cannot be started.
  Child(const Path &executable, const Words &arguments, const sigset_t &signalMask,
        const Streams &streams = {});
  /// Kills the program if it still runs.
  ~Child();
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;

  /// Nothing if the program still runs when the time is up, or after a signal was passed on to it.
  std::optional<Ending> wait(std::chrono::milliseconds patience);
  Ending waitForEnd();

private:
  pid_t process = 0;
};

/// Gives the program's exit status. If a signal ended the program, it ends this process too, so
/// that a shell reacts as it would to that.
int statusOrDie(const Ending &ending);

} // namespace crosslane::cli
