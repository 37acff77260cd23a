#include "device/cpu/pool/Scheduler.h"

#include "device/host/Resources.h"
#include "device/host/Threads.h"
#include "runtime/Error.h"
#include "runtime/Settings.h"
#include "support/Spinning.h"

#include <algorithm>
#include <optional>
#include <sched.h>
#include <span>
#include <utility>

namespace crosslane::cpu {
namespace {

using namespace std::chrono_literals;

/// How long an idle thread spins: several times what it costs to wake it.
constexpr auto spinTime = 200us;
/// After this it gives way between looks, in case the machine has more threads than cores.
constexpr auto busySpinTime = 5us;
/// How long a worker that has done its part of a brief task waits for the others.
constexpr auto seatedTime = 40us;
/// A task that has run this long gets all the workers, whatever was expected of it.
constexpr auto wideTaskTime = 20us;
constexpr auto longTaskTime = 200us;
/// How long an item waits before its thread counts as stalled.
constexpr auto stallTime = 250us;
/// The most threads beyond the cores, for stalled items and host callbacks.
constexpr uint32_t extraWorkers = 1024;
constexpr Nanoseconds shortestItem = 1ns;

/// A thread's part in the chunk that it is running.
struct Shift {
  Task &task;
  Chunk chunk;
  std::optional<Clock::time_point> waitingSince;
  bool isStalled = false;
};

thread_local Shift *currentShift = nullptr;

/// Returns whether the condition came true within the spin time, counted from `start`.
bool spinUntil(Clock::time_point start, auto condition) {
  while (!condition()) {
    const Clock::duration elapsed = Clock::now() - start;
    if (elapsed > spinTime)
      return false;
    if (elapsed > busySpinTime)
      sched_yield();
    else
      relaxCore();
  }
  return true;
}

/// Never gives way, since the next task could not end without a seated thread that lost its core.
void awaitRelease(const Seat &seat) {
  for (const auto end = Clock::now() + seatedTime; !seat.isReleased && Clock::now() < end;)
    relaxCore();
}

Nanoseconds timePerItem(Nanoseconds time, uint64_t items) {
  return std::max(time / static_cast<float>(items), shortestItem);
}

Task *openTaskOf(const Timeline *timeline) {
  return timeline ? Agenda::openTask(*timeline) : nullptr;
}

bool canRunKernels() {
  thread_local const bool can = !blocksFaultSignals();
  return can;
}

} // namespace

Scheduler &Scheduler::instance() {
  // The checker runs one block at a time, in their order.
  static auto *const scheduler =
      new Scheduler(settings::checkFolder() ? 1 : settings::threads().value_or(usableCores()));
  return *scheduler;
}

Scheduler::Lock Scheduler::acquire() {
  Lock lock(mutex, std::defer_lock);
  lockEagerly(lock);
  return lock;
}

Point Scheduler::submit(const std::shared_ptr<Timeline> &timeline, std::unique_ptr<Task> task) {
  Agenda::Retired retired;
  const Lock lock = acquire();
  require(workers > 0 || startWorker(), Fault::System, "cannot start a worker thread");
  Point end = agenda.add(timeline, std::move(task));
  if (timeline->tasks.size() == 1) {
    advance(retired);
    recruit();
  }
  return end;
}

std::vector<Point> Scheduler::pointsBefore(const Timeline &timeline) {
  const Lock lock = acquire();
  return agenda.pointsBefore(timeline);
}

std::vector<Point> Scheduler::pointsOfGroup(const void *group) {
  const Lock lock = acquire();
  return agenda.pointsOfGroup(group);
}

void Scheduler::advance(Agenda::Retired &retired) {
  if (agenda.advance(retired))
    waiterSignal.notify_all();
}

uint32_t Scheduler::freeCores() const {
  if (running < coreCount)
    return coreCount - running;
  return stalled == running ? 1 : 0;
}

/// A program that is not waiting is using a core, or is about to wait and help.
uint32_t Scheduler::coresLeftToProgram() const { return waiting == 0 ? 1 : 0; }

/// Calls as many workers as the tasks want and the cores allow. Spinning ones come first.
void Scheduler::recruit() {
  const Demand demand = agenda.demand();
  const uint32_t room = freeCores();
  const uint32_t kept = demand.includesLongTask ? 0 : std::min(room, coresLeftToProgram());
  const uint32_t needed =
      std::max({std::min(demand.threads, room - kept), std::min(demand.unattended, room),
                demand.includesHostTask ? 1U : 0U});

  if (const uint32_t invited = std::min(needed, spinning); invitations != invited)
    invitations = invited;
  if (demand.threads > 0 && waiting > 0)
    ++offers;
  while (spinning + arriving < needed)
    if (!wakeWorker() && !startWorker())
      break;
}

bool Scheduler::wakeWorker() {
  if (sleeping == 0)
    return false;
  --sleeping;
  ++arriving;
  ++wakeUps;
  workerSignal.notify_one();
  return true;
}

bool Scheduler::startWorker() {
  if (workers >= coreCount + extraWorkers || !startDetachedThread([] { instance().work(); }))
    return false;
  ++workers;
  ++arriving;
  return true;
}

uint32_t Scheduler::usefulThreads(const Task &task) const {
  return std::min<uint64_t>(coreCount, task.dispenser.items());
}

void Scheduler::widen(Task &task, bool isLong) {
  task.wantedThreads = std::max(task.wantedThreads.load(), usefulThreads(task));
  task.isLong = task.isLong || isLong;
  recruit();
}

void Scheduler::work() {
  Agenda::Retired retired;
  Seat seat;
  Lock lock = acquire();
  --arriving;
  for (bool hasSpun = false;;) {
    if (Task *task = agenda.neediestTask(freeCores() > 0)) {
      const uint32_t cores = task->pace ? 1 : 0;
      running += cores;
      attend(lock, *task, &seat, retired);
      running -= cores;
      hasSpun = false;
    } else if (!hasSpun && running + spinning + coresLeftToProgram() < coreCount) {
      hasSpun = !spinForWork(lock, retired);
    } else if (!retired.empty()) {
      lock.unlock();
      retired.clear();
      lockEagerly(lock);
    } else {
      ++sleeping;
      workerSignal.wait(lock, [&] { return wakeUps > 0; });
      --wakeUps;
      --arriving;
      hasSpun = false;
    }
  }
}

/// Returns whether this worker was invited.
bool Scheduler::spinForWork(Lock &lock, Agenda::Retired &retired) {
  ++spinning;
  lock.unlock();
  retired.clear();
  const bool invited = spinUntil(Clock::now(), [&] {
    uint32_t open = invitations;
    return open > 0 && invitations.compare_exchange_weak(open, open - 1);
  });
  lockEagerly(lock);
  --spinning;
  return invited;
}

void Scheduler::requireOutsideTask() {
  require(currentShift == nullptr, Fault::NotPermitted, "a callback cannot wait for the device");
}

void Scheduler::await(const Timeline *helped, auto isReached, auto sleep) {
  if (isReached())
    return;
  Agenda::Retired retired;
  Lock lock = acquire();
  ++waiting;
  // Work that nobody has begun is worth one thread too many: it may be short, and the rest long.
  const Task *open = openTaskOf(helped);
  if (canRunKernels() && (freeCores() > 0 || (open && open->threads == 0))) {
    ++running;
    help(lock, helped, isReached, retired);
    --running;
  }
  if (!isReached()) {
    if (Task *task = openTaskOf(helped))
      widen(*task, true);
    recruit();
  }
  while (!isReached())
    sleep(lock);
  --waiting;
  recruit();
}

/// Only with the tasks that it waits for: any other might wait for what this thread does next.
void Scheduler::help(Lock &lock, const Timeline *helped, auto isReached, Agenda::Retired &retired) {
  Clock::time_point idleSince = Clock::now();
  for (bool inTime = true; inTime && !isReached();) {
    Task *task = openTaskOf(helped);
    if (task && task->pace && task->threads < task->wantedThreads) {
      attend(lock, *task, nullptr, retired);
      idleSince = Clock::now();
      continue;
    }
    // Spinning on the last free core would hold up the work that we wait for.
    if (running >= coreCount && agenda.demand().unattended > 0)
      return;
    recruit();
    const uint64_t seen = offers;
    lock.unlock();
    inTime = spinUntil(idleSince, [&] { return isReached() || offers != seen; });
    lockEagerly(lock);
  }
}

void Scheduler::wait(const Point &point) {
  requireOutsideTask();
  Timeline &timeline = *point.timeline;
  const auto sleep = [&](Lock &lock) {
    timeline.awaited = std::min(timeline.awaited, point.count);
    waiterSignal.wait(lock);
  };
  await(&timeline, [&] { return point.isReached(); }, sleep);
}

void Scheduler::wait(const std::atomic<bool> &flag, const Timeline *helped) {
  const auto isSet = [&] { return flag.load(); };
  await(helped, isSet, [&](Lock &lock) {
    ++sleepingOnFlags;
    waiterSignal.wait(lock, isSet);
    --sleepingOnFlags;
  });
}

void Scheduler::wakeWaiters() {
  if (sleepingOnFlags == 0)
    return;
  const Lock lock = acquire();
  waiterSignal.notify_all();
}

/// Runs the task's items until none is left to claim, and then those of any task that its seat is
/// moved to. The caller then looks for more work or recruits others to it.
void Scheduler::attend(Lock &lock, Task &first, Seat *seat, Agenda::Retired &retired) {
  ++first.threads;
  ++first.runners;
  if (seat && first.isBrief)
    first.seats.push_back(seat);
  recruit();
  const auto isReleased = [&] { return seat && seat->isReleased; };
  for (Task *task = &first; task;) {
    if (lock)
      lock.unlock();
    retired.clear();
    const bool isSeated = seat && task->isBrief;
    runChunks(*task);
    const bool concludes = --task->runners == 0 && !task->isConcluded.exchange(true);
    if (concludes)
      task->conclude();
    else if (isSeated)
      awaitRelease(*seat);
    if (!isReleased()) {
      lockEagerly(lock);
      if (!isReleased())
        leave(*task, seat, concludes, retired);
    }
    task = isReleased() ? std::exchange(seat->next, nullptr) : nullptr;
    if (seat)
      seat->isReleased = false;
  }
  if (!lock)
    lockEagerly(lock);
}

void Scheduler::leave(Task &task, Seat *seat, bool hasConcluded, Agenda::Retired &retired) {
  std::vector<Seat *> released;
  if (hasConcluded && task.runners == 0)
    released.swap(task.seats);
  else
    std::erase(task.seats, seat);
  task.threads -= released.size() + (std::ranges::count(released, seat) == 0 ? 1 : 0);
  if (task.threads == 0)
    advance(retired);
  if (!released.empty())
    reseat(std::move(released));
}

/// Releases workers from their task, and moves them to the next one if no other needs them.
void Scheduler::reseat(std::vector<Seat *> seats) {
  Task *next = agenda.neediestTask(running <= coreCount);
  if (next && next->isBrief && agenda.demand().unattended == 1) {
    const size_t count = std::min<size_t>(seats.size(), next->wantedThreads - next->threads);
    next->threads += count;
    next->runners += count;
    for (Seat *seat : std::span(seats).first(count))
      next->seats.emplace_back(seat)->next = next;
  }
  for (Seat *seat : seats)
    seat->isReleased.store(true, std::memory_order_release);
  recruit();
}

void Scheduler::runChunks(Task &task) {
  Pace unpaced;
  Pace &pace = task.pace ? *task.pace : unpaced;
  Nanoseconds perItem = pace.perItem;
  uint64_t itemsRun = 0;
  const Clock::time_point start = Clock::now();
  Clock::time_point now = start;
  thread_local uint32_t ownShare = 0;
  ownShare = task.dispenser.takeShare(ownShare);
  for (;;) {
    // Even a task for one thread is cut up, so that others can join if it proves long.
    const uint32_t threads = std::max(task.wantedThreads.load(), 2U);
    const Chunk chunk =
        task.dispenser.claim(threads, pace.itemsWait ? Nanoseconds() : perItem, ownShare);
    if (chunk.size() == 0)
      break;
    runChunk(task, chunk);
    const Clock::time_point before = std::exchange(now, Clock::now());
    perItem = timePerItem(now - before, chunk.size());
    itemsRun += chunk.size();
    review(task, now - start);
  }
  if (itemsRun > 0)
    pace.perItem.store(timePerItem(now - start, itemsRun), std::memory_order_relaxed);
}

void Scheduler::runChunk(Task &task, Chunk chunk) {
  Shift shift{task, chunk};
  // Host code that waits helps with other tasks.
  Shift *const outer = std::exchange(currentShift, &shift);
  if (!task.run(shift.chunk))
    task.dispenser.cancel();
  currentShift = outer;
  if (shift.isStalled) {
    const Lock lock = acquire();
    --stalled;
  }
}

/// Calls more workers to a task that is taking longer than expected.
void Scheduler::review(Task &task, Clock::duration elapsed) {
  const bool provedLong = elapsed > longTaskTime && !task.isLong;
  const bool provedWide = elapsed > wideTaskTime && task.wantedThreads < usefulThreads(task);
  if ((provedLong || provedWide) && task.dispenser.hasItems()) {
    const Lock lock = acquire();
    widen(task, provedLong);
  }
}

void Scheduler::reportStall() {
  Shift &shift = *currentShift;
  Task &task = shift.task;
  const Clock::time_point now = Clock::now();
  if (!shift.waitingSince) {
    shift.waitingSince = now;
    task.pace->itemsWait = true;
    task.dispenser.giveBack(std::exchange(shift.chunk, {}));
  } else if (now - *shift.waitingSince > stallTime) {
    shift.waitingSince = now;
    const Lock lock = acquire();
    stalled += std::exchange(shift.isStalled, true) ? 0 : 1;
    task.wantedThreads = std::max(task.wantedThreads.load(), task.threads + 1);
    widen(task, true);
  }
  sched_yield();
}

} // namespace crosslane::cpu
