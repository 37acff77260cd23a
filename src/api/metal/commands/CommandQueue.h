#pragma once

#include "api/metal/base/Object.h"
#include "runtime/CommandStream.h"

namespace crosslane::metal {

class CommandBuffer;

/// Hands command buffers to the runtime in the order in which they were enqueued.
class CommandQueue final : public Object {
public:
  CommandQueue();
  ~CommandQueue() override;

  void enqueue(CommandBuffer &commands);
  /// Submits all that can be, or leaves that to the thread which is already at it.
  void advance();

  const std::shared_ptr<CommandStream> stream = std::make_shared<CommandStream>();

private:
  std::mutex mutex;
  std::deque<Ref<CommandBuffer>> waiting;
  bool isAdvancing = false;
  bool hasNews = false;
};

} // namespace crosslane::metal
