// The timeline of a profiled process. Any thread may add to it, and it survives a crash.
#pragma once

#include "runtime/SpanLog.h"
#include "runtime/Work.h"

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace crosslane {

class Recorder {
public:
  using Instant = std::chrono::steady_clock::time_point;

  /// Null unless the process is profiled.
  static Recorder *active() { return instance; }

  /// Equal arguments give the same number. Past a limit, all new names share one.
  uint32_t topic(spans::Activity activity, std::string_view name, std::string_view file = {},
                 uint32_t line = 0);
  uint32_t trackOfThread();
  /// `kept` starts as 0, and belongs to the queue.
  uint32_t trackOfQueue(std::atomic<uint32_t> &kept);

  spans::Label labelOf(const Kernel &kernel, const Launch &launch);
  /// `isOnDevice(address)` tells the direction.
  spans::Label labelOf(const Copy &copy, const std::function<bool(const void *)> &isOnDevice = {});
  spans::Label labelOf(const Fill &fill, const std::function<bool(const void *)> & = {});
  /// None for what is no work of the device's.
  std::optional<spans::Label> labelOf(const Work &work);

  void add(const spans::Label &label, uint32_t track, Instant start, Instant end);
  /// Adds one line of JSON to the process's notes.
  void note(std::string line);
  void noteDevice(const DeviceTraits &traits);

private:
  Recorder();
  void open();
  uint32_t keep(std::string_view text);

  static Recorder *instance;

  const std::string folder;
  std::mutex mutex;
  int spansFile = -1;
  int notesFile = -1;
  spans::Log *log = nullptr;
  size_t reservedSpans = 0;
  std::unordered_map<uint64_t, uint32_t> topics;
  std::array<uint32_t, spans::activityCount> topicsOfActivity{};
  std::array<uint32_t, spans::activityCount> spansOfActivity{};
  std::atomic<uint32_t> queues = 0;
  std::atomic<uint32_t> threads = 0;
};

inline bool isOnDevice(const std::optional<Allocation> &memory) {
  return memory && (memory->kind == MemoryKind::Device || memory->kind == MemoryKind::Managed);
}

/// Puts its own lifetime on this thread's track. The name must outlive it.
class ThreadSpan {
public:
  ThreadSpan(spans::Activity activity, const char *name) : activity(activity), name(name) {
    if (Recorder::active()) [[unlikely]]
      start = Recorder::Instant::clock::now();
  }
  ThreadSpan(const ThreadSpan &) = delete;
  ThreadSpan &operator=(const ThreadSpan &) = delete;
  ~ThreadSpan() {
    if (Recorder *recorder = Recorder::active()) [[unlikely]]
      recorder->add({recorder->topic(activity, name)}, recorder->trackOfThread(), start,
                    Recorder::Instant::clock::now());
  }

private:
  spans::Activity activity;
  const char *name;
  Recorder::Instant start;
};

} // namespace crosslane
