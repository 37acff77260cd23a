#pragma once

#include "runtime/Executor.h"

#include <condition_variable>
#include <mutex>

namespace crosslane {

/// Calls a program's callbacks one at a time, in order, on a thread of the runtime. So they hold
/// up no command, and one that causes another does not nest.
class Notifier final : private JobObserver {
public:
  /// Counts callbacks from 1.
  using Ticket = uint64_t;

  explicit Notifier(Executor &executor) : executor(executor), lane(executor.createLane()) {}

  /// The caller serialises these calls.
  Ticket post(HostFunction callback);

  /// Waits until that callback has returned, since programs expect to see its effects, but not for
  /// long: it may need a lock that the caller holds. Inside a callback it does not wait.
  void awaitBriefly(Ticket ticket);

private:
  void onStart(Instant time) noexcept override;
  void onEnd(Instant time, const std::optional<Error> &fault) noexcept override;

  Executor &executor;
  const std::unique_ptr<Lane> lane;
  Ticket posted = 0;
  std::atomic<Ticket> returned = 0;
  std::mutex mutex;
  /// It halves whenever it runs out, so a program whose callbacks do wait for it loses little.
  std::chrono::microseconds patience = std::chrono::milliseconds(100);
  std::condition_variable progress;
};

} // namespace crosslane
