#pragma once

#include "device/cpu/pool/Dispenser.h"
#include "runtime/Recycling.h"

#include <deque>
#include <memory>

namespace crosslane::cpu {

class Task;
struct Timeline;

/// The moment at which a timeline has finished its first `count` tasks.
struct Point {
  std::shared_ptr<Timeline> timeline;
  uint64_t count = 0;

  [[nodiscard]] bool isReached() const;
};

/// Where a worker that has done its part of a brief task hears what comes next.
struct alignas(64) Seat {
  /// The worker no longer counts among the task's threads, and the task may be gone.
  std::atomic<bool> isReleased = false;
  /// The task that it now counts for, if any.
  Task *next = nullptr;
};

/// One command of a queue: some number of items that any threads may run. One with no items ends
/// as soon as its turn comes.
class Task {
public:
  /// A task with no pace is host code. It may block, so it does not count against the cores, and
  /// only the pool's own threads run it.
  Task(uint64_t items, Pace *pace) : dispenser(items), pace(pace) {}
  virtual ~Task() = default;

  static void *operator new(size_t bytes) { return takeBlock(bytes); }
  static void operator delete(void *task, size_t bytes) { returnBlock(task, bytes); }

  /// Runs the chunk's items in order. An item that can stall is taken off the chunk before it
  /// starts, since the scheduler may then take back the rest. False drops the task's other items.
  virtual bool run(Chunk &chunk) noexcept = 0;
  /// Called once, with no lock held, by the last thread to leave the task's items. It may submit.
  virtual void conclude() noexcept {}
  /// Called as the task ends, under the scheduler's lock.
  virtual void finish() noexcept {}

  Dispenser dispenser;
  Pace *const pace;
  /// What it waits for, besides the earlier tasks of its timeline.
  std::vector<Point> prerequisites;

  /// Those of its threads that may still run items.
  std::atomic<uint32_t> runners = 0;
  std::atomic<bool> isConcluded = false;

  // The scheduler changes the rest, under its lock.
  bool isStarted = false;
  /// For several threads, yet so short that their turns at the lock would outlast it. Its workers
  /// have seats, and the last thread moves them all to the next task.
  bool isBrief = false;
  std::vector<Seat *> seats;
  std::atomic<uint32_t> threads = 0;
  std::atomic<uint32_t> wantedThreads = 1;
  /// Long enough to be worth the core that is otherwise left to the program.
  std::atomic<bool> isLong = false;
};

/// The tasks of one queue, which run one after another. The scheduler's lock guards it.
struct Timeline {
  /// A leader and the followers of its group wait for each other's earlier tasks.
  enum class Role : uint8_t { Independent, Leader, Follower };

  Timeline(const void *group, Role role) : group(group), role(role) {}

  const void *const group;
  const Role role;
  std::deque<std::unique_ptr<Task>> tasks;
  uint64_t submitted = 0;
  /// Also read without the lock.
  std::atomic<uint64_t> finished = 0;
  /// The least count that a sleeping thread waits for.
  uint64_t awaited = UINT64_MAX;
};

inline bool Point::isReached() const { return timeline->finished >= count; }

} // namespace crosslane::cpu
