#include "api/metal/commands/EventObject.h"

#include "api/metal/base/Boundary.h"
#include "api/metal/base/DeviceObject.h"

namespace crosslane::metal {

uint64_t EventObject::value() {
  const std::scoped_lock lock(mutex);
  return current;
}

void EventObject::signal(uint64_t next, bool onlyRaises) {
  std::vector<std::shared_ptr<Command>> due;
  {
    const std::scoped_lock lock(mutex);
    current = onlyRaises ? std::max(current, next) : next;
    while (!waiters.empty() && waiters.begin()->first <= current)
      due.push_back(waiters.extract(waiters.begin()).mapped());
    change.notify_all();
  }
  for (const std::shared_ptr<Command> &command : due)
    commandGraph().signal(*command, /*succeeded=*/true);
}

bool EventObject::wait(uint64_t wanted, std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex);
  return change.wait_for(lock, patience, [&] { return current >= wanted; });
}

std::shared_ptr<Command> EventObject::reaching(uint64_t wanted) {
  std::shared_ptr<Command> command = commandGraph().createHostCommand();
  std::unique_lock lock(mutex);
  if (current < wanted)
    return waiters.emplace(wanted, command)->second;
  lock.unlock();
  commandGraph().signal(*command, /*succeeded=*/true);
  return command;
}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlEvent *cmtlNewEvent(CmtlDevice *device) {
  return with<DeviceObject>(device, [](auto &) { return publish(make<EventObject>()); });
}

uint64_t cmtlEventValue(CmtlEvent *event) { return with<EventObject>(event, &EventObject::value); }

void cmtlEventSignal(CmtlEvent *event, uint64_t value) {
  with<EventObject>(event, [&](EventObject &self) { self.signal(value, /*onlyRaises=*/false); });
}

bool cmtlEventWait(CmtlEvent *event, uint64_t value, uint64_t milliseconds) {
  // Programs say "for ever" with the greatest number, which would overflow the clock.
  constexpr uint64_t years = uint64_t{1} << 40;
  return with<EventObject>(event, [&](EventObject &self) {
    return self.wait(value, std::chrono::milliseconds(std::min(milliseconds, years)));
  });
}

void cmtlEventNotify(CmtlEvent *event, uint64_t value, CmtlCallback callback, void *context) {
  with<EventObject>(event, [&](EventObject &self) {
    commandGraph().addCallback(*self.reaching(value), crosslane::Stage::Ended,
                               [=] { callback(context); });
  });
}

CmtlFence *cmtlNewFence(CmtlDevice *device) {
  return with<DeviceObject>(device, [](auto &) { return publish(make<Fence>()); });
}
