#include "device/nvidia/Stopwatch.h"

#include <map>

namespace crosslane::nvidia {
namespace {

/// The driver gives times as floats, which lose microseconds over seconds.
constexpr std::chrono::seconds referenceLife(1);
/// Asking the driver costs as much as a launch.
constexpr size_t commandsBetweenLooks = 256;

struct Timed {
  Timed(Context &context, StreamHandle stream, const spans::Label &label)
      : label(label), start(context, stream, /*isTimed=*/true) {}

  spans::Label label;
  Mark start;
  std::optional<Mark> end;
};

struct Stopwatch {
  std::shared_ptr<Context> context;
  GpuClock clock;
  std::map<uint32_t, std::deque<std::unique_ptr<Timed>>> tracks;

  void collect(uint32_t track) {
    for (auto &commands = tracks[track]; !commands.empty(); commands.pop_front()) {
      const Timed &first = *commands.front();
      if (first.start.isStale())
        continue;
      if (!context->cu.queryEvent.isDone(first.end->handle))
        return;
      const Recorder::Instant start = clock.instantOf(first.start, context);
      Recorder::active()->add(first.label, track, start, start + first.end->since(first.start));
    }
  }
};

std::mutex mutex;

Stopwatch &stopwatchOf(const Context &context) {
  static auto &all = *new std::map<const Context *, Stopwatch>;
  return all[&context];
}

} // namespace

Recorder::Instant GpuClock::instantOf(const Mark &mark, const std::shared_ptr<Context> &context) {
  const auto now = Recorder::Instant::clock::now;
  if (!reference || reference->isStale() || now() - referenceTime > referenceLife) {
    if (!stream)
      stream.emplace(context, Stream::Kind::Independent);
    stream->use([&](StreamHandle handle) {
      context->cu.awaitEvent(reference.emplace(*context, handle, /*isTimed=*/true).handle);
    });
    referenceTime = now();
  }
  return referenceTime + mark.since(*reference);
}

void timeCommand(const std::shared_ptr<Context> &context, StreamHandle stream,
                 const spans::Label &label, uint32_t track, const std::function<void()> &issue) {
  auto timed = std::make_unique<Timed>(*context, stream, label);
  issue();
  timed->end.emplace(*context, stream, /*isTimed=*/true);
  const std::scoped_lock lock(mutex);
  Stopwatch &stopwatch = stopwatchOf(*context);
  stopwatch.context = context;
  stopwatch.tracks[track].push_back(std::move(timed));
  if (stopwatch.tracks[track].size() % commandsBetweenLooks == 0)
    stopwatch.collect(track);
}

void collectTimes(const Context &context) {
  if (!Recorder::active())
    return;
  const std::scoped_lock lock(mutex);
  Stopwatch &stopwatch = stopwatchOf(context);
  for (const uint32_t track : std::views::keys(stopwatch.tracks))
    stopwatch.collect(track);
}

} // namespace crosslane::nvidia
