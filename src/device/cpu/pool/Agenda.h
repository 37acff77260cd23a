#pragma once

#include "device/cpu/pool/Task.h"

namespace crosslane::cpu {

/// The threads that the started tasks could use, beyond those they have.
struct Demand {
  uint32_t threads = 0;
  /// The tasks that have none.
  uint32_t unattended = 0;
  bool includesLongTask = false;
  bool includesHostTask = false;
};

/// The unfinished tasks of every timeline, and which of them may run. It knows nothing of threads
/// but their numbers; the scheduler's lock guards it.
class Agenda {
public:
  /// Finished tasks, for the caller to destroy once it has let go of the lock.
  using Retired = std::vector<std::unique_ptr<Task>>;

  explicit Agenda(uint32_t cores) : cores(cores) {}

  Point add(const std::shared_ptr<Timeline> &timeline, std::unique_ptr<Task> task);
  /// Ends the tasks that are done and starts those whose turn has come. Returns whether a point
  /// that a sleeping thread waits for was reached.
  bool advance(Retired &retired);

  /// The ends of the busy timelines that a task added to this one would wait for.
  [[nodiscard]] std::vector<Point> pointsBefore(const Timeline &timeline) const;
  [[nodiscard]] std::vector<Point> pointsOfGroup(const void *group) const;

  [[nodiscard]] Demand demand() const;
  /// Of the tasks that want a thread, the one that has fewest; or null. Without a core, only
  /// host code can be run.
  [[nodiscard]] Task *neediestTask(bool hasCore) const;
  /// The timeline's first task, if it has started and has items to hand out; else null.
  static Task *openTask(const Timeline &timeline);

private:
  bool start(Task &task) const;

  uint32_t cores;
  /// The timelines that have tasks, the longest busy first.
  std::vector<std::shared_ptr<Timeline>> busy;
};

} // namespace crosslane::cpu
