#pragma once

#include "api/metal/base/Object.h"
#include "runtime/Command.h"

#include <map>

namespace crosslane::metal {

class EventObject final : public Object {
public:
  EventObject() : Object("MTLSharedEvent") {}

  uint64_t value();
  /// The host may set any value, and a command buffer only raises it.
  void signal(uint64_t next, bool onlyRaises);
  bool wait(uint64_t wanted, std::chrono::milliseconds patience);
  /// A host command that ends when the value is reached.
  std::shared_ptr<Command> reaching(uint64_t wanted);

private:
  std::mutex mutex;
  std::condition_variable change;
  uint64_t current = 0;
  std::multimap<uint64_t, std::shared_ptr<Command>> waiters;
};

/// It has no state: the encoders of a queue run in order.
struct Fence final : Object {
  Fence() : Object("MTLFence") {}
};

} // namespace crosslane::metal
