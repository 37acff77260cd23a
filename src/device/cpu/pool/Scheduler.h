#pragma once

#include "device/cpu/pool/Agenda.h"

#include <condition_variable>

namespace crosslane::cpu {

/// Runs the tasks of every CPU device of the process, on at most one thread for each core.
///
/// A thread of the program that waits for a task takes a core and helps with it, so a short task
/// leaves one core free for that thread rather than wake a worker. Idle threads spin briefly
/// before they sleep. When every running thread is stalled, one more is let in: what they wait for
/// may be an item, or a task, that has not started.
class Scheduler {
public:
  /// Never destroyed. It starts no thread before the first task. Throws InvalidSetting.
  static Scheduler &instance();

  [[nodiscard]] uint32_t cores() const { return coreCount; }

  /// Never waits. Returns the point at which the task has finished.
  Point submit(const std::shared_ptr<Timeline> &timeline, std::unique_ptr<Task> task);
  /// Throws NotPermitted inside a task.
  void wait(const Point &point);
  /// Helps with the timeline, if there is one, until the flag is set. Whoever sets it calls
  /// wakeWaiters. Host code may wait so.
  void wait(const std::atomic<bool> &flag, const Timeline *helped);
  void wakeWaiters();
  /// As in Agenda.
  std::vector<Point> pointsBefore(const Timeline &timeline);
  std::vector<Point> pointsOfGroup(const void *group);

  /// Called again and again by a running item while it waits for something outside it.
  void reportStall();

  /// Throws NotPermitted inside a task, where waiting for another could never end.
  static void requireOutsideTask();

private:
  using Lock = std::unique_lock<std::mutex>;

  explicit Scheduler(uint32_t cores) : coreCount(cores), agenda(cores) {}

  Lock acquire();

  [[nodiscard]] uint32_t freeCores() const;
  [[nodiscard]] uint32_t coresLeftToProgram() const;
  void recruit();
  bool wakeWorker();
  bool startWorker();
  [[nodiscard]] uint32_t usefulThreads(const Task &task) const;
  void widen(Task &task, bool isLong);
  void advance(Agenda::Retired &retired);

  [[noreturn]] void work();
  bool spinForWork(Lock &lock, Agenda::Retired &retired);
  void await(const Timeline *helped, auto isReached, auto sleep);
  void help(Lock &lock, const Timeline *helped, auto isReached, Agenda::Retired &retired);
  void attend(Lock &lock, Task &task, Seat *seat, Agenda::Retired &retired);
  void leave(Task &task, Seat *seat, bool hasConcluded, Agenda::Retired &retired);
  void reseat(std::vector<Seat *> seats);
  void runChunks(Task &task);
  void runChunk(Task &task, Chunk chunk);
  void review(Task &task, Clock::duration elapsed);

  const uint32_t coreCount;
  std::mutex mutex;
  Agenda agenda;

  uint32_t workers = 0;
  /// Threads that hold a core: workers in a task, and the program's threads while they help.
  uint32_t running = 0;
  /// Those of them whose item has been waiting for some time.
  uint32_t stalled = 0;
  uint32_t spinning = 0;
  uint32_t sleeping = 0;
  /// Workers that were woken or started, and have not yet looked for work.
  uint32_t arriving = 0;
  /// Wake-ups that no sleeping worker has taken yet.
  uint32_t wakeUps = 0;
  /// The program's threads in `wait`.
  uint32_t waiting = 0;
  /// Those of them that sleep until a flag is set. Also read without the lock.
  std::atomic<uint32_t> sleepingOnFlags = 0;
  std::condition_variable workerSignal;
  std::condition_variable waiterSignal;

  /// How many spinning workers should come for work. Spinners read it, so it has its own line.
  alignas(64) std::atomic<uint32_t> invitations = 0;
  /// Rises whenever a task wants more threads; the program's spinning threads watch it.
  std::atomic<uint64_t> offers = 0;
};

} // namespace crosslane::cpu
