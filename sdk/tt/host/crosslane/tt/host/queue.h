// Command queues. A command runs at the next call that waits, in the order of the enqueues.
#pragma once

#include <crosslane/tt/host/program.h>

namespace tt::tt_metal {

class CommandQueue {
public:
  CommandQueue(IDevice &device, uint32_t id) : device_(device), id_(id) {}
  CommandQueue(const CommandQueue &) = delete;

  IDevice *device() const { return &device_; }
  uint32_t id() const { return id_; }
  void finish(ttsl::Span<const SubDeviceId> sub_devices = {});

private:
  IDevice &device_;
  uint32_t id_;
};

struct Event {
  /// Null until the event is recorded.
  std::shared_ptr<crosslane::metalium::Board> board;
  /// A bit for each sub-device whose programs come before it.
  uint64_t subDevices = 0;
};

void EnqueueWriteBuffer(CommandQueue &queue, crosslane::metalium::BufferRef buffer,
                        crosslane::metalium::HostData data, bool blocking);
void EnqueueWriteSubBuffer(CommandQueue &queue, crosslane::metalium::BufferRef buffer,
                           crosslane::metalium::HostData data, const BufferRegion &region,
                           bool blocking);

/// A read always waits, so that nothing is stored later into memory that has gone.
void EnqueueReadSubBuffer(CommandQueue &queue, crosslane::metalium::BufferRef buffer, void *to,
                          const BufferRegion &region, bool blocking);
template <class T>
void EnqueueReadSubBuffer(CommandQueue &queue, crosslane::metalium::BufferRef buffer,
                          std::vector<T> &to, const BufferRegion &region, bool blocking) {
  EnqueueReadSubBuffer(queue, buffer, crosslane::metalium::resized(to, region.size), region,
                       blocking);
}
template <class To>
void EnqueueReadBuffer(CommandQueue &queue, crosslane::metalium::BufferRef buffer, To &&to,
                       bool blocking) {
  EnqueueReadSubBuffer(queue, buffer, to, {0, buffer.buffer.size()}, blocking);
}

void EnqueueProgram(CommandQueue &queue, Program &program, bool blocking);
inline void EnqueueProgram(CommandQueue &queue, Program *program, bool blocking) {
  EnqueueProgram(queue, *program, blocking);
}

inline void Finish(CommandQueue &queue, ttsl::Span<const SubDeviceId> sub_devices = {}) {
  queue.finish(sub_devices);
}
void Synchronize(IDevice *device, std::optional<uint8_t> queue = {},
                 ttsl::Span<const SubDeviceId> sub_devices = {});

void EnqueueRecordEvent(CommandQueue &queue, const std::shared_ptr<Event> &event,
                        ttsl::Span<const SubDeviceId> sub_devices = {});
void EnqueueWaitForEvent(CommandQueue &queue, const std::shared_ptr<Event> &event);
void EventSynchronize(const std::shared_ptr<Event> &event);
/// Runs what comes before the event, so a loop that polls it ends.
bool EventQuery(const std::shared_ptr<Event> &event);

uint32_t BeginTraceCapture(IDevice *device, uint8_t queue);
void EndTraceCapture(IDevice *device, uint8_t queue, uint32_t trace);
void ReplayTrace(IDevice *device, uint8_t queue, uint32_t trace, bool blocking);
void ReleaseTrace(IDevice *device, uint32_t trace);
inline void EnqueueTrace(CommandQueue &queue, uint32_t trace, bool blocking) {
  ReplayTrace(queue.device(), queue.id(), trace, blocking);
}

} // namespace tt::tt_metal
