#include "api/cuda/Events.h"

#include "api/cuda/Devices.h"
#include "api/cuda/HandleTable.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/Streams.h"
#include "api/cuda/graphs/Capture.h"

#include <chrono>

namespace crosslane::cuda {
namespace {

/// An API's event names the point at which it was last recorded.
class Marker {
public:
  explicit Marker(bool keepsTime) : keepsTime(keepsTime) {}

  /// Null until it is recorded.
  std::shared_ptr<Event> point() {
    const std::scoped_lock lock(mutex);
    return latest;
  }

  std::shared_ptr<Event> timedPoint() {
    std::shared_ptr<Event> recorded = point();
    check(keepsTime && recorded != nullptr, cudaErrorInvalidResourceHandle);
    return recorded;
  }

  void recordIn(Queue &queue) {
    const std::scoped_lock lock(mutex);
    latest = queue.record();
  }

  const int ordinal = currentOrdinal;

private:
  bool keepsTime;
  std::mutex mutex;
  std::shared_ptr<Event> latest;
};

using EventTable = HandleTable<cudaEvent_t, Marker, cudaErrorInvalidResourceHandle>;

EventTable &events() {
  usableDevice();
  return immortal<EventTable>();
}

/// They relax or strengthen a fence that is always a full one here.
constexpr unsigned hipFenceFlags =
    hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;

} // namespace

void resetEvents() { events().clear(currentOrdinal); }

void onEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  check(event != nullptr);
  checkFlags(flags, cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess |
                        (calledAsHip() ? hipFenceFlags : 0));
  const bool keepsTime = (flags & cudaEventDisableTiming) == 0;
  check(!keepsTime || (flags & cudaEventInterprocess) == 0);
  *event = events().add(std::make_shared<Marker>(keepsTime));
}

void onEventCreate(cudaEvent_t *event) { onEventCreateWithFlags(event, cudaEventDefault); }

void onEventDestroy(cudaEvent_t event) { events().destroy(event); }

void onEventRecord(cudaEvent_t event, cudaStream_t stream) {
  const std::shared_ptr<Marker> marker = events().get(event);
  marker->recordIn(*queueOn(marker->ordinal, stream));
}

void onEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  checkFlags(flags, cudaEventRecordExternal);
  if (flags == 0)
    return onEventRecord(event, stream);
  const auto capture = captureOf(stream);
  check(capture != nullptr, cudaErrorIllegalState);
  capture->add(RecordStep{event});
}

void onEventQuery(cudaEvent_t event) {
  const std::shared_ptr<Event> point = events().get(event)->point();
  if (point != nullptr && !point->isDone())
    refuseAsNotReady();
}

void onEventSynchronize(cudaEvent_t event) {
  if (const std::shared_ptr<Event> point = events().get(event)->point())
    point->wait();
}

void onEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
  check(ms != nullptr);
  const std::shared_ptr<Event> first = events().get(start)->timedPoint();
  const std::shared_ptr<Event> last = events().get(end)->timedPoint();
  check(events().get(start)->ordinal == events().get(end)->ordinal, cudaErrorInvalidResourceHandle);
  if (!first->isDone() || !last->isDone())
    refuseAsNotReady();
  *ms = std::chrono::duration<float, std::milli>(last->timeSince(*first)).count();
}

void onStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  ownQueueOf(stream);
  checkFlags(flags, cudaEventWaitExternal);
  const std::shared_ptr<Event> point = events().get(event)->point();
  if (flags != 0) {
    const auto capture = captureOf(stream);
    check(capture != nullptr, cudaErrorIllegalState);
    capture->add(WaitStep{event});
  } else if (point != nullptr) {
    waitInStream(stream, *point);
  }
}

} // namespace crosslane::cuda
