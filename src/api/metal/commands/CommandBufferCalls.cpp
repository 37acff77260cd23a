#include "api/metal/commands/CommandBuffer.h"

using namespace crosslane::metal;
using crosslane::Stage;

namespace {

void addHandler(CmtlCommandBuffer *commands, Stage stage, CmtlCallback handler, void *context,
                const char *function = __builtin_FUNCTION()) {
  with<CommandBuffer>(
      commands, [&](CommandBuffer &self) { self.addHandler(stage, [=] { handler(context); }); },
      function);
}

template <typename EventStep>
void addEventStep(CmtlCommandBuffer *commands, const char *call, CmtlEvent *event, uint64_t value,
                  const char *function = __builtin_FUNCTION()) {
  const auto add = [&](CommandBuffer &self) {
    self.encode([&] {
      self.checkIdle(call);
      self.add(EventStep{&required<EventObject>(event, "event"), value});
    });
  };
  with<CommandBuffer>(commands, add, function);
}

} // namespace

CmtlCommandBuffer *cmtlNewCommandBuffer(CmtlQueue *queue) {
  return with<CommandQueue>(queue, [](auto &self) { return publish(make<CommandBuffer>(self)); });
}

CmtlQueue *cmtlCommandBufferQueue(const CmtlCommandBuffer *commands) {
  return with<CommandBuffer>(commands, [](auto &self) { return Handle{self.queue.get()}; });
}

void cmtlCommandBufferEnqueue(CmtlCommandBuffer *commands) {
  with<CommandBuffer>(commands, &CommandBuffer::enqueue);
}

void cmtlCommandBufferCommit(CmtlCommandBuffer *commands) {
  with<CommandBuffer>(commands, &CommandBuffer::commit);
}

void cmtlCommandBufferWaitUntilScheduled(CmtlCommandBuffer *commands) {
  with<CommandBuffer>(commands, [](auto &self) { self.waitUntilScheduled("waitUntilScheduled"); });
}

void cmtlCommandBufferWaitUntilCompleted(CmtlCommandBuffer *commands) {
  with<CommandBuffer>(commands, &CommandBuffer::waitUntilCompleted);
}

void cmtlCommandBufferAddScheduledHandler(CmtlCommandBuffer *commands, CmtlCallback handler,
                                          void *context) {
  addHandler(commands, Stage::Queued, handler, context);
}

void cmtlCommandBufferAddCompletedHandler(CmtlCommandBuffer *commands, CmtlCallback handler,
                                          void *context) {
  addHandler(commands, Stage::Ended, handler, context);
}

size_t cmtlCommandBufferStatus(CmtlCommandBuffer *commands) {
  return static_cast<size_t>(with<CommandBuffer>(commands, &CommandBuffer::status));
}

CmtlError *cmtlCommandBufferError(CmtlCommandBuffer *commands) {
  return Handle{with<CommandBuffer>(commands, &CommandBuffer::error)};
}

CmtlTimes cmtlCommandBufferTimes(CmtlCommandBuffer *commands) {
  return with<CommandBuffer>(commands, &CommandBuffer::times);
}

void cmtlCommandBufferSignalEvent(CmtlCommandBuffer *commands, CmtlEvent *event, uint64_t value) {
  addEventStep<EventSignal>(commands, "encodeSignalEvent", event, value);
}

void cmtlCommandBufferWaitForEvent(CmtlCommandBuffer *commands, CmtlEvent *event, uint64_t value) {
  addEventStep<EventWait>(commands, "encodeWait", event, value);
}
