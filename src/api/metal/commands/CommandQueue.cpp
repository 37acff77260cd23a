#include "api/metal/commands/CommandQueue.h"

#include "api/metal/base/DeviceObject.h"
#include "api/metal/commands/CommandBuffer.h"

#include <utility>

namespace crosslane::metal {

CommandQueue::CommandQueue() : Object("MTLCommandQueue") {}

CommandQueue::~CommandQueue() = default;

void CommandQueue::enqueue(CommandBuffer &commands) {
  const std::scoped_lock lock(mutex);
  waiting.emplace_back(&commands);
}

// The lock is not held while submitting, which may wait for handlers that commit more.
void CommandQueue::advance() {
  const Ref<CommandQueue> self = this;
  std::unique_lock lock(mutex);
  hasNews = true;
  if (std::exchange(isAdvancing, true))
    return;
  while (std::exchange(hasNews, false) && !waiting.empty()) {
    Ref<CommandBuffer> first = waiting.front();
    lock.unlock();
    const bool isSubmitted = first->submit();
    lock.lock();
    if (isSubmitted) {
      waiting.pop_front();
      hasNews = true;
    }
  }
  isAdvancing = false;
}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlQueue *cmtlNewQueue(CmtlDevice *device) {
  return with<DeviceObject>(device, [](auto &) { return publish(make<CommandQueue>()); });
}
