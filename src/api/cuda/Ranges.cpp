// NVTX's and ROCTx's ranges, which their headers send here.
#include "api/cuda/Immortal.h"
#include "runtime/Recorder.h"

#include <map>

namespace crosslane::cuda {
namespace {

using Clock = Recorder::Instant::clock;

struct Range {
  spans::Label label;
  uint32_t track;
  Clock::time_point start;

  Range(Recorder &recorder, const char *name)
      : label{recorder.topic(spans::Activity::Range, name ? name : "")},
        track(recorder.trackOfThread()), start(Clock::now()) {}

  void end(Recorder &recorder) const { recorder.add(label, track, start, Clock::now()); }
};

/// It has no destructor, since programs may pop in their own.
std::vector<Range> &pushed() {
  thread_local auto &stack = *new std::vector<Range>;
  return stack;
}

struct Started {
  std::mutex mutex;
  std::map<uint64_t, Range> ranges;
  uint64_t last = 0;
};

Started &started() { return immortal<Started>(); }

constexpr int untracked = -2;

} // namespace

extern "C" void __crosslane_mark(const char *name) {
  if (Recorder *recorder = Recorder::active()) {
    const Range mark(*recorder, name);
    recorder->add(mark.label, mark.track, mark.start, mark.start);
  }
}

extern "C" int __crosslane_push_range(const char *name) {
  if (!Recorder::active())
    return untracked;
  pushed().emplace_back(*Recorder::active(), name);
  return static_cast<int>(pushed().size()) - 1;
}

extern "C" int __crosslane_pop_range() {
  if (!Recorder::active())
    return untracked;
  if (pushed().empty())
    return -1;
  pushed().back().end(*Recorder::active());
  pushed().pop_back();
  return static_cast<int>(pushed().size());
}

extern "C" uint64_t __crosslane_start_range(const char *name) {
  if (!Recorder::active())
    return 0;
  const std::scoped_lock lock(started().mutex);
  started().ranges.try_emplace(++started().last, *Recorder::active(), name);
  return started().last;
}

extern "C" void __crosslane_end_range(uint64_t id) {
  if (!Recorder::active())
    return;
  const std::scoped_lock lock(started().mutex);
  if (const auto entry = started().ranges.extract(id))
    entry.mapped().end(*Recorder::active());
}

} // namespace crosslane::cuda
