#pragma once

#include "device/tensix/Launch.h"

#include <deque>
#include <functional>

namespace crosslane::metalium {

/// A bit for each sub-device.
using SubDevices = uint64_t;
constexpr SubDevices allSubDevices = ~SubDevices{0};

/// With neither launches nor a transfer, it only orders what is around it.
struct Command {
  /// Those whose programs must end first. The launches then occupy them.
  SubDevices subDevices = allSubDevices;
  std::vector<tensix::Launch> launches;
  std::function<void()> transfer;
};

/// The commands of all of a board's queues. An event is recorded before anything can wait for it,
/// so the order of the enqueues is one that the queues could take.
class Timeline {
public:
  void add(uint32_t queue, Command command);

  /// Carries out every command, but leaves programs on other sub-devices to run with later ones.
  /// After a kernel has failed, this throws that failure again.
  void finish(SubDevices wanted = allSubDevices);
  [[nodiscard]] bool hasFailed() const { return failure != nullptr; }
  void abandon();

  uint32_t beginTrace(uint32_t queue);
  void endTrace(uint32_t queue, uint32_t trace);
  void replayTrace(uint32_t queue, uint32_t trace);
  void releaseTrace(uint32_t trace);
  /// `what` is the call that a trace cannot hold.
  void requireNotCapturing(uint32_t queue, std::string_view what) const;

private:
  void settle(SubDevices subDevices);
  void requireTrace(uint32_t trace) const;

  std::deque<Command> pending;
  /// Programs on different sub-devices may wait for each other, so they gather here for one run.
  std::vector<tensix::Launch> started;
  SubDevices busy = 0;
  std::exception_ptr failure;

  std::map<uint32_t, std::vector<Command>> traces;
  std::map<uint32_t, uint32_t> traceOfQueue;
  uint32_t nextTrace = 0;
};

} // namespace crosslane::metalium
