#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

namespace crosslane::cli {

/// While it lives, a long compile shows itself on one line of a terminal, which is then erased.
class Progress {
public:
  explicit Progress(size_t files);

  void noteOneDone() { ++done; }

private:
  void show(const std::stop_token &stop, size_t files) const;

  std::atomic<size_t> done = 0;
  std::jthread shower;
};

} // namespace crosslane::cli
