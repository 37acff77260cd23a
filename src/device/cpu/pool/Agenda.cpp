#include "device/cpu/pool/Agenda.h"

#include <algorithm>

namespace crosslane::cpu {
namespace {

using namespace std::chrono_literals;

/// Less work than this does not repay bringing in another thread.
constexpr Nanoseconds leastShare = 3us;
/// An item this long would delay the review that finds its task to be long.
constexpr Nanoseconds longItem = 500us;
/// A core that works for longer than this keeps little of the data in its own cache, and loses
/// little by its turns at the lock.
constexpr Nanoseconds briefShare = 300us;

bool areOrdered(const Timeline &one, const Timeline &other) {
  using enum Timeline::Role;
  return one.group == other.group && one.role != other.role && one.role != Independent &&
         other.role != Independent;
}

bool isDone(const Task &task) { return task.threads == 0 && !task.dispenser.hasItems(); }

} // namespace

Point Agenda::add(const std::shared_ptr<Timeline> &timeline, std::unique_ptr<Task> task) {
  for (const std::shared_ptr<Timeline> &other : busy)
    if (areOrdered(*timeline, *other))
      task->prerequisites.push_back({other, other->submitted});
  busy.reserve(busy.size() + 1);
  timeline->tasks.push_back(std::move(task));
  if (timeline->tasks.size() == 1)
    busy.push_back(timeline);
  return {timeline, ++timeline->submitted};
}

/// Returns whether the task has started, now or before.
bool Agenda::start(Task &task) const {
  if (task.isStarted || !std::ranges::all_of(task.prerequisites, &Point::isReached))
    return task.isStarted;
  task.isStarted = true;
  if (!task.pace)
    return true;

  const Nanoseconds perItem = task.pace->perItem;
  const bool isLong = perItem == Nanoseconds::zero() || perItem > longItem;
  const auto items = static_cast<float>(task.dispenser.items());
  const float shares = isLong ? items : std::min(items, perItem * items / leastShare);
  task.wantedThreads = static_cast<uint32_t>(std::clamp(shares, 1.0F, static_cast<float>(cores)));
  task.isLong = isLong;
  task.isBrief = !isLong && !task.pace->itemsWait && task.wantedThreads > 1 &&
                 perItem * items < briefShare * cores;
  if (task.isBrief)
    task.dispenser.divide(task.wantedThreads);
  return true;
}

bool Agenda::advance(Retired &retired) {
  bool reachedAwaited = false;
  // One timeline's progress may release another's task.
  for (bool progressed = true; progressed;) {
    progressed = false;
    for (const std::shared_ptr<Timeline> &timeline : busy) {
      auto &tasks = timeline->tasks;
      for (; !tasks.empty() && start(*tasks.front()) && isDone(*tasks.front()); tasks.pop_front()) {
        tasks.front()->finish();
        retired.push_back(std::move(tasks.front()));
        progressed = true;
        if (++timeline->finished == timeline->awaited) {
          timeline->awaited = UINT64_MAX;
          reachedAwaited = true;
        }
      }
    }
  }
  std::erase_if(busy, [](const auto &timeline) { return timeline->tasks.empty(); });
  return reachedAwaited;
}

std::vector<Point> Agenda::pointsBefore(const Timeline &timeline) const {
  std::vector<Point> points;
  for (const std::shared_ptr<Timeline> &other : busy)
    if (other.get() == &timeline || areOrdered(timeline, *other))
      points.push_back({other, other->submitted});
  return points;
}

std::vector<Point> Agenda::pointsOfGroup(const void *group) const {
  std::vector<Point> points;
  for (const std::shared_ptr<Timeline> &timeline : busy)
    if (timeline->group == group)
      points.push_back({timeline, timeline->submitted});
  return points;
}

Task *Agenda::openTask(const Timeline &timeline) {
  Task *first = timeline.tasks.empty() ? nullptr : timeline.tasks.front().get();
  return first && first->isStarted && first->dispenser.hasItems() ? first : nullptr;
}

Demand Agenda::demand() const {
  Demand demand;
  for (const std::shared_ptr<Timeline> &timeline : busy) {
    const Task *task = openTask(*timeline);
    if (!task || task->threads >= task->wantedThreads)
      continue;
    demand.threads += task->wantedThreads - task->threads;
    demand.unattended += task->threads == 0 ? 1 : 0;
    demand.includesLongTask |= task->isLong;
    demand.includesHostTask |= !task->pace;
  }
  return demand;
}

Task *Agenda::neediestTask(bool hasCore) const {
  Task *neediest = nullptr;
  for (const std::shared_ptr<Timeline> &timeline : busy) {
    Task *task = openTask(*timeline);
    if (task && (hasCore || !task->pace) && task->threads < task->wantedThreads &&
        (!neediest || task->threads < neediest->threads))
      neediest = task;
  }
  return neediest;
}

} // namespace crosslane::cpu
