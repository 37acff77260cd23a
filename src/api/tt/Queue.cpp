#include "api/tt/Buffer.h"
#include "api/tt/Mistakes.h"
#include "api/tt/Program.h"

#include <crosslane/tt/host/queue.h>

using namespace crosslane;
using namespace crosslane::metalium;

namespace tt::tt_metal {
namespace {

Board &boardOf(const CommandQueue &queue) { return queue.device()->board(); }

CommandQueue &queueOf(IDevice *device, uint8_t id) {
  return pointee(device, "a device").command_queue(id);
}

const Event &recorded(const std::shared_ptr<Event> &event) {
  if (!event || !event->board)
    reject("an event is waited for, and has not been recorded");
  return *event;
}

} // namespace

void CommandQueue::finish(ttsl::Span<const SubDeviceId> sub_devices) {
  Board &board = boardOf(*this);
  const auto held = board.lock();
  board.timeline.requireNotCapturing(id_, "a wait");
  board.finish(board.subDevicesNamed(sub_devices));
}

void Synchronize(IDevice *device, std::optional<uint8_t> queue,
                 ttsl::Span<const SubDeviceId> sub_devices) {
  queueOf(device, queue.value_or(0)).finish(sub_devices);
}

void EnqueueWriteSubBuffer(CommandQueue &queue, BufferRef buffer, HostData data,
                           const BufferRegion &region, bool blocking) {
  Board &board = boardOf(queue);
  const auto held = board.lock();
  const PageLayout &layout = layoutOn(board, buffer.buffer);
  layout.requireRegion(region);
  auto write = [&board, layout, offset = region.offset, chips = buffer.buffer.device()->chips(),
                bytes = copyFromHost(data, region.size)] {
    for (const uint32_t chip : chips)
      layout.write(*board.chips[chip], offset, bytes);
  };
  board.timeline.add(queue.id(), {.subDevices = board.stallGroup, .transfer = std::move(write)});
  if (blocking)
    queue.finish();
}

void EnqueueWriteBuffer(CommandQueue &queue, BufferRef buffer, HostData data, bool blocking) {
  if (data.bytes.value_or(0) > buffer.buffer.size())
    warn(fmt::format("a write is given {} B, and only the buffer's {} B are written", *data.bytes,
                     buffer.buffer.size()),
         "make the buffer as large as the host's data");
  EnqueueWriteSubBuffer(queue, buffer, data, {0, buffer.buffer.size()}, blocking);
}

void EnqueueReadSubBuffer(CommandQueue &queue, BufferRef buffer, void *to,
                          const BufferRegion &region, bool /*blocking*/) {
  Board &board = boardOf(queue);
  const auto held = board.lock();
  const PageLayout &layout = layoutOn(board, buffer.buffer);
  layout.requireRegion(region);
  if (to == nullptr && region.size != 0)
    reject("a read of {} B is given a null pointer", region.size);
  queue.finish();
  layout.read(*board.chips[buffer.buffer.device()->chips().front()], region.offset,
              {static_cast<std::byte *>(to), region.size});
}

void EnqueueProgram(CommandQueue &queue, Program &program, bool blocking) {
  Board &board = boardOf(queue);
  const auto held = board.lock();
  Command command{.subDevices = 0};
  addLaunches(command, board, program.state(), queue.device()->chips());
  board.timeline.add(queue.id(), std::move(command));
  if (blocking)
    queue.finish();
}

void EnqueueRecordEvent(CommandQueue &queue, const std::shared_ptr<Event> &event,
                        ttsl::Span<const SubDeviceId> sub_devices) {
  Board &board = boardOf(queue);
  const auto held = board.lock();
  board.timeline.requireNotCapturing(queue.id(), "an event");
  pointee(event, "an event") = {queue.device()->sharedBoard(), board.subDevicesNamed(sub_devices)};
}

void EnqueueWaitForEvent(CommandQueue &queue, const std::shared_ptr<Event> &event) {
  Board &board = boardOf(queue);
  if (recorded(event).board.get() != &board) {
    EventSynchronize(event); // Nothing else orders two boards.
    return;
  }
  const auto held = board.lock();
  board.timeline.add(queue.id(), {.subDevices = event->subDevices});
}

void EventSynchronize(const std::shared_ptr<Event> &event) {
  if (Board &board = *recorded(event).board; board.isOpen())
    board.finish(event->subDevices);
}

bool EventQuery(const std::shared_ptr<Event> &event) {
  EventSynchronize(event);
  return true;
}

uint32_t BeginTraceCapture(IDevice *device, uint8_t queue) {
  Board &board = boardOf(queueOf(device, queue));
  const auto held = board.lock();
  return board.timeline.beginTrace(queue);
}

void EndTraceCapture(IDevice *device, uint8_t queue, uint32_t trace) {
  Board &board = boardOf(queueOf(device, queue));
  const auto held = board.lock();
  board.timeline.endTrace(queue, trace);
}

void ReplayTrace(IDevice *device, uint8_t queue, uint32_t trace, bool blocking) {
  Board &board = boardOf(queueOf(device, queue));
  const auto held = board.lock();
  board.timeline.replayTrace(queue, trace);
  if (blocking)
    device->command_queue(queue).finish();
}

void ReleaseTrace(IDevice *device, uint32_t trace) {
  Board &board = boardOf(queueOf(device, 0));
  const auto held = board.lock();
  board.timeline.releaseTrace(trace);
}

} // namespace tt::tt_metal
