// What a device does for a CommandGraph: it runs jobs whose turn has come, each on its own account.
#pragma once

#include "runtime/Error.h"
#include "runtime/Precedence.h"
#include "runtime/Work.h"

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

namespace crosslane {

using Instant = std::chrono::steady_clock::time_point;

/// What the program can learn of a command. A device may be quicker with one that it cannot watch.
struct Interest {
  /// It may wait for this very command, or ask whether it has ended.
  bool inEnd = true;
  /// It may read when the command reached each stage. The clock costs a tenth of a launch.
  bool inStages = true;
  /// Those times must be the device's own.
  bool inTimes = false;
  /// The thread that queues it then waits for it.
  bool isBlocking = false;
};

/// Work that is ready to run: compiled, and with its own copy of a launch's arguments.
class Job {
public:
  virtual ~Job() = default;

  /// Does the job on this thread if handing it over would cost more, and returns whether it did.
  virtual bool runIfBrief() = 0;

  virtual void expect(Interest /*interest*/) {}
  /// Of two such jobs, the second may be given to a lane that is still running the first.
  [[nodiscard]] virtual bool isPipelined() const { return false; }
};

/// It is called on the threads that run the job, with no lock held.
class JobObserver {
public:
  virtual void onStart(Instant time) noexcept = 0;
  /// What the job printed has been written out, and its fault reported. The lane's next job starts
  /// once this returns.
  virtual void onEnd(Instant time, const std::optional<Error> &fault) noexcept = 0;

protected:
  ~JobObserver() = default;
};

/// Runs jobs one after another, and they still run if it is destroyed first. A fault ends its own
/// job and touches nothing else.
class Lane {
public:
  virtual ~Lane() = default;

  /// Never waits. The observer must live until its onEnd.
  virtual void run(std::unique_ptr<Job> job, JobObserver &observer) = 0;
};

class Executor {
public:
  /// Null if there is nothing to do. Throws as the calls of a Queue do for bad work.
  virtual std::unique_ptr<Job> prepare(Work work) = 0;
  /// The same under a Monitor, for work that comes after `position`. That then includes it.
  virtual std::unique_ptr<Job> prepareAfter(Work work, Precedence & /*position*/) {
    return prepare(std::move(work));
  }
  virtual std::unique_ptr<Lane> createLane() = 0;
  /// How many jobs of one stream should be able to overlap.
  [[nodiscard]] virtual size_t lanesPerStream() const = 0;

  /// Until the flag is set, this thread may run jobs of the lane, if one is given. Whoever sets the
  /// flag calls wakeWaiters. A host function may wait too.
  virtual void waitUntil(const std::atomic<bool> &flag, Lane *helped) = 0;
  virtual void wakeWaiters() = 0;

protected:
  ~Executor() = default;
};

} // namespace crosslane
