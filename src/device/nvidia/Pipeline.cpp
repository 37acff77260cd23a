#include "device/nvidia/Pipeline.h"

#include "device/nvidia/Transfers.h"

namespace crosslane::nvidia {
namespace {

/// A stream that is never idle must still let go of its jobs.
constexpr size_t jobsBetweenMarks = 256;

Instant now() { return Instant::clock::now(); }

} // namespace

void issue(Context &context, StreamHandle stream, const StreamWork &work) {
  if (const auto *launch = std::get_if<GpuLaunch>(&work))
    launch->issue(stream);
  else if (const auto *copy = std::get_if<Copy>(&work))
    issue(context, stream, *copy);
  else if (const auto *fill = std::get_if<Fill>(&work))
    issue(context, stream, *fill);
}

void Pipeline::add(StreamWork &&work, Interest interest, JobObserver &observer) {
  Context &context = *stream.context;
  const std::scoped_lock lock(mutex);
  Entry *previous = entries.empty() ? nullptr : &entries.back();
  Entry &entry = entries.emplace_back(std::move(work), &observer, interest.inEnd,
                                      interest.inStages ? now() : Instant());
  try {
    stream.use([&](StreamHandle handle) {
      const bool isWork = !holds_alternative<std::monostate>(entry.work);
      if (previous && !previous->end && isWork &&
          (previous->needsOwnEnd || ++sinceLastMark >= jobsBetweenMarks)) {
        previous->end.emplace(context, handle, /*isTimed=*/false);
        sinceLastMark = 0;
      }
      entry.needsOwnEnd |= previous && !previous->end && previous->needsOwnEnd;
      if (interest.inTimes)
        entry.start.emplace(context, handle, /*isTimed=*/true);
      issue(context, handle, entry.work);
      if (interest.inTimes)
        entry.end.emplace(context, handle, /*isTimed=*/true);
    });
  } catch (const Error &error) {
    if (!isSticky(error.fault()))
      reportError(error.what());
    entry.refusal = error;
  }
  ++count;
}

size_t Pipeline::countEnded(StreamHandle handle) {
  const Driver &cu = stream.context->cu;
  size_t ended = 0;
  for (size_t index = 0; index < entries.size(); ++index) {
    const std::optional<Mark> &mark = entries[index].end;
    if (!mark && index + 1 != entries.size())
      continue;
    if (!(mark ? cu.queryEvent.isDone(mark->handle) : cu.queryStream.isDone(handle)))
      break;
    // Only a wait writes out what kernels printed.
    if (std::any_of(entries.begin() + static_cast<ptrdiff_t>(ended),
                    entries.begin() + static_cast<ptrdiff_t>(index) + 1, [](const Entry &entry) {
                      const auto *launch = std::get_if<GpuLaunch>(&entry.work);
                      return launch && launch->prints();
                    }))
      mark ? cu.awaitEvent(mark->handle) : cu.awaitStream(handle);
    ended = index + 1;
  }
  return ended;
}

std::vector<Pipeline::Ending> Pipeline::takeEnded() {
  std::vector<Ending> endings;
  const std::unique_lock lock(mutex, std::try_to_lock);
  if (!lock)
    return endings;
  try {
    stream.use([&](StreamHandle handle) {
      const size_t ended = countEnded(handle);
      if (ended == 0)
        return;
      const Instant seen = now();
      endings.reserve(ended);
      for (const Entry &entry : entries | std::views::take(ended)) {
        Ending &ending = endings.emplace_back(entry.observer, std::max(entry.issued, lastEnd), seen,
                                              entry.refusal);
        if (entry.start && !entry.refusal) {
          const std::chrono::nanoseconds length = entry.end->since(*entry.start);
          ending.start = std::max(
              ending.start, std::min(clock.instantOf(*entry.start, stream.context), seen - length));
          ending.end = ending.start + length;
        }
        lastEnd = ending.end;
      }
    });
  } catch (const Error &error) {
    // The driver does not say whose fault it was.
    endings.clear();
    for (const Entry &entry : entries)
      endings.push_back({entry.observer, entry.issued, now(), error});
  }
  return endings;
}

void Pipeline::poll() {
  if (isEmpty() || isPolled.test_and_set())
    return;
  const std::vector<Ending> endings = takeEnded();
  // Their modules are let go without the lock.
  std::vector<StreamWork, Recycling<StreamWork>> finished;
  finished.reserve(endings.size());
  if (!endings.empty()) {
    const std::scoped_lock lock(mutex);
    for (; finished.size() < endings.size(); entries.pop_front())
      finished.push_back(std::move(entries.front().work));
  }
  for (const auto &[observer, start, end, fault] : endings) {
    observer->onStart(start);
    observer->onEnd(end, fault);
  }
  count -= endings.size();
  isPolled.clear();
}

} // namespace crosslane::nvidia
