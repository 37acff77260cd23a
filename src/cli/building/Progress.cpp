#include "cli/building/Progress.h"

#include <fmt/format.h>
#include <unistd.h>

namespace crosslane::cli {

Progress::Progress(size_t files) {
  // A build tool that runs several compilers is the foreground job's leader, and has its own
  // display.
  if (isatty(STDERR_FILENO) != 0 && tcgetpgrp(STDERR_FILENO) == getpid())
    shower = std::jthread([this, files](const std::stop_token &stop) { show(stop, files); });
}

void Progress::show(const std::stop_token &stop, size_t files) const {
  constexpr int quietSeconds = 2;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  int seconds = 0;
  while (
      !never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); }))
    if (++seconds >= quietSeconds)
      fmt::print(stderr, "\rcrosslane: compiling, {} of {} files done, {} s", done.load(), files,
                 seconds);
  if (seconds >= quietSeconds)
    fmt::print(stderr, "\r\033[K");
}

} // namespace crosslane::cli
