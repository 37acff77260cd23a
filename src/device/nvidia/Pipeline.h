#pragma once

#include "device/nvidia/GpuLaunch.h"
#include "device/nvidia/Stopwatch.h"
#include "runtime/Executor.h"

#include <deque>

namespace crosslane::nvidia {

/// Work for a stream; with none, it only takes its turn.
using StreamWork = std::variant<std::monostate, GpuLaunch, Copy, Fill>;

/// Inside Context::use.
void issue(Context &context, StreamHandle stream, const StreamWork &work);

/// The jobs that a stream has been given and that are not yet known to have ended.
///
/// An event costs about as much as a launch, so one is recorded only where an end must be told
/// apart from a later one's. The other jobs end with the next event, or when the stream is found
/// idle.
class Pipeline {
public:
  explicit Pipeline(std::shared_ptr<Context> context)
      : stream(std::move(context), Stream::Kind::Independent) {}

  void add(StreamWork &&work, Interest interest, JobObserver &observer);
  /// Ends the jobs that are over, on this thread, unless another thread is doing so.
  void poll();
  [[nodiscard]] bool isEmpty() const { return count == 0; }

private:
  struct Entry {
    StreamWork work;
    JobObserver *observer;
    bool needsOwnEnd;
    Instant issued;
    /// Why it was not issued.
    std::optional<Error> refusal;
    std::optional<Mark> start;
    std::optional<Mark> end;
  };

  struct Ending {
    JobObserver *observer;
    Instant start;
    Instant end;
    std::optional<Error> fault;
  };

  std::vector<Ending> takeEnded();
  size_t countEnded(StreamHandle handle);

  Stream stream;
  std::mutex mutex;
  std::deque<Entry, Recycling<Entry>> entries;
  std::atomic<size_t> count = 0;
  size_t sinceLastMark = 0;
  std::atomic_flag isPolled;
  Instant lastEnd;

  GpuClock clock;
};

} // namespace crosslane::nvidia
