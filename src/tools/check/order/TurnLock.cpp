#include "tools/check/order/TurnLock.h"

namespace crosslane::check {

void TurnLock::acquire(std::deque<Waiter *> &line) {
  const std::thread::id self = std::this_thread::get_id();
  std::unique_lock lock(mutex);
  if (holder == std::thread::id()) {
    holder = self;
  } else if (holder != self) {
    Waiter waiter{self};
    line.push_back(&waiter);
    waiter.signal.wait(lock, [&] { return holder == self; });
  }
  ++depth;
}

void TurnLock::unlock() {
  const std::scoped_lock lock(mutex);
  if (--depth != 0)
    return;
  std::deque<Waiter *> &line = eager.empty() ? patient : eager;
  holder = line.empty() ? std::thread::id() : line.front()->thread;
  if (!line.empty()) {
    line.front()->signal.notify_one();
    line.pop_front();
  }
}

} // namespace crosslane::check
