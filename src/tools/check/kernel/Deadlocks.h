#pragma once

#include "compiler/WatchAbi.h"

#include <chrono>
#include <unordered_set>

namespace crosslane::check {

struct Block;
class Checker;

/// Takes kernels to be deadlocked when, for some time, their threads poll and nothing changes.
class Deadlocks {
public:
  explicit Deadlocks(Checker &checker);

  /// A block, from its start to its end.
  void add(const Block &block);
  void remove(const Block &block);

  void noteProgress(bool isProgress = true) { hasProgressed |= isProgress; }
  /// A read in a loop that may be waiting. One that sees something new is progress.
  void notePoll(const watch::Site &site, uintptr_t address, uint64_t value, bool hostMayWrite);

  /// For each stall. Whether it has reported a deadlock.
  bool check();

  const std::chrono::milliseconds timeout;

private:
  using Clock = std::chrono::steady_clock;

  void report();

  Checker &checker;
  std::vector<const Block *> blocks;
  std::unordered_set<uint64_t> seen;
  bool hasProgressed = false;
  bool hasPolled = false;
  bool pollsHostMemory = false;
  Clock::time_point lastCheck;
  Clock::duration idleTime{};
};

} // namespace crosslane::check
