#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace crosslane::check {

/// Whether the device has work, and whether the host waits for that. It needs no turn.
class Activity {
public:
  /// Each lasts until it is destroyed or reset.
  using Token = std::shared_ptr<void>;

  /// Work that has been submitted.
  [[nodiscard]] Token beginWork();
  /// Work that may be waiting for the host: a stalled block, or a host function.
  [[nodiscard]] Token beginHoldUp();
  [[nodiscard]] Token beginHostWait();
  /// The host has asked whether some work is done.
  void noteQuery() { lastQuery = Clock::now(); }

  [[nodiscard]] bool isIdle();
  [[nodiscard]] bool hostIsWaiting() const;

  /// As in Monitor.
  void keepUp();
  void awaitIdle(std::chrono::milliseconds patience);

private:
  using Clock = std::chrono::steady_clock;

  Token count(unsigned &counter);

  std::mutex mutex;
  std::condition_variable change;
  unsigned work = 0;
  unsigned holdUps = 0;
  Clock::time_point heldUpSince;
  std::atomic<unsigned> hostWaits = 0;
  std::atomic<Clock::time_point> lastQuery;
};

} // namespace crosslane::check
