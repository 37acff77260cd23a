#pragma once

#include "runtime/Error.h"
#include "runtime/Launch.h"
#include "runtime/Memory.h"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

namespace crosslane {

/// One point in a queue. To record an API's event again, replace its Event.
class Event {
public:
  virtual ~Event() = default;

  /// Like Queue::isIdle and Queue::synchronize, for the commands before the event.
  virtual bool isDone() = 0;
  virtual void wait() = 0;
  /// Both events must be done, and of one device.
  [[nodiscard]] virtual std::chrono::nanoseconds timeSince(const Event &start) const = 0;
};

enum class CopyMode : uint8_t {
  /// Both sides must stay as they are until the queue has made the copy.
  Queued,
  /// The source may change once the call returns. A large copy waits, as Blocking does.
  Staged,
  /// The copy has been made when the call returns, and the call counts as a wait.
  Blocking,
};

/// It runs on a thread of the runtime, even after a kernel has faulted: then it is given the
/// fault. It must not throw. Waiting for the device from inside it fails with NotPermitted.
using HostCallback = std::function<void(std::optional<Fault>)>;

/// Runs commands in order. No call blocks unless it says so. Commands still run if the queue is
/// destroyed first. Pointers are not checked: an API does that, with Device::findAllocation.
class Queue {
public:
  virtual ~Queue() = default;

  /// Compiles the kernel first if need be, and throws CompileFailed if that fails.
  virtual void launch(Kernel &kernel, const Launch &launch) = 0;
  virtual void copy(const Copy &copy, CopyMode mode) = 0;
  virtual void fill(const Fill &fill) = 0;
  /// Moves managed memory to where it will be used next, if the device has memory of its own.
  virtual void migrate(const void * /*start*/, size_t /*bytes*/, bool /*toHost*/) {}
  virtual void call(HostCallback callback) = 0;
  virtual std::shared_ptr<Event> record() = 0;
  /// Holds back later commands until the event is done.
  virtual void waitFor(const Event &event) = 0;

  /// Whether synchronize would return at once. If so, it has the same effects.
  virtual bool isIdle() = 0;
  /// Waits for the commands so far, writes out what kernels printed, and throws any kernel's fault.
  virtual void synchronize() = 0;
};

} // namespace crosslane
