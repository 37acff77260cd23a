#pragma once

#include "Types.hpp"

namespace MTL {

class Fence : public detail::Handled<Fence, CmtlFence> {};

class Event : public detail::Handled<Event, CmtlEvent> {};

namespace detail {

struct ListenerState {
  static constexpr const char *typeName = "MTLSharedEventListener";
};

} // namespace detail

/// All listeners share the thread that runs command buffers' handlers.
class SharedEventListener : public detail::Boxed<SharedEventListener, detail::ListenerState> {};

class SharedEvent;
using SharedEventNotificationFunction = std::function<void(SharedEvent *, std::uint64_t)>;

class SharedEvent : public NS::Referencing<SharedEvent, Event> {
public:
  std::uint64_t signaledValue() const { return cmtlEventValue(handle()); }
  void setSignaledValue(std::uint64_t value) { cmtlEventSignal(handle(), value); }
  bool waitUntilSignaledValue(std::uint64_t value, std::uint64_t milliseconds) {
    return cmtlEventWait(handle(), value, milliseconds);
  }

  void notifyListener(const SharedEventListener *, std::uint64_t value,
                      const SharedEventNotificationFunction &function) {
    cmtlEventNotify(handle(), value, detail::callOnce,
                    new detail::Callback([function, self = NS::RetainPtr(this)] {
                      function(self.get(), self->signaledValue());
                    }));
  }
};

} // namespace MTL
