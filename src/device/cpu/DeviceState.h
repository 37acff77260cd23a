#pragma once

#include "device/cpu/CpuDevice.h"
#include "device/cpu/memory/DeviceHeap.h"
#include "device/cpu/memory/DeviceMemory.h"
#include "device/cpu/pool/Scheduler.h"
#include "device/cpu/running/KernelFault.h"
#include "device/cpu/running/Printing.h"

#include <thread>

namespace crosslane::cpu {

/// What a device shares with its queues, modules and running kernels. Its address also names the
/// group of its queues' timelines.
class DeviceState : public std::enable_shared_from_this<DeviceState> {
public:
  explicit DeviceState(DeviceOptions options);

  /// As in Device.
  void checkUsable();

  /// Waits for the points, then writes out what kernels printed and reports their fault.
  void settle(const std::vector<Point> &points);
  /// Settles, then throws the fault.
  void synchronize(const std::vector<Point> &points);
  /// Has the process settle at exit, if the queues empty within a moment.
  void settleAtExit();

  const DeviceOptions options;
  Scheduler &scheduler;
  const DeviceTraits traits;
  DeviceMemory memory;
  DeviceHeap heap;
  PrintBuffer output;
  FaultLatch fault;

private:
  void onExit();

  std::atomic<bool> settlesAtExit = false;
  /// The thread that ran the exit handler, until it queues more work from a later destructor.
  std::atomic<std::thread::id> exitingThread;
};

} // namespace crosslane::cpu
