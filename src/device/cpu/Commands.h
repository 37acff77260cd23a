// The tasks that a queue's commands become. Those with a latch are skipped once it is raised.
#pragma once

#include "device/cpu/DeviceState.h"
#include "runtime/Recorder.h"

namespace crosslane::cpu {

/// Checks the launch and compiles the kernel. The latch must live as long as the task.
std::unique_ptr<Task> launchTask(DeviceState &device, Kernel &kernel, const Launch &launch,
                                 FaultLatch &fault);

std::unique_ptr<Task> transferTask(std::shared_ptr<FaultLatch> fault, const Copy &copy);
std::unique_ptr<Task> transferTask(std::shared_ptr<FaultLatch> fault, const Fill &fill);
/// Reads the copy's source now.
std::unique_ptr<Task> stagedCopyTask(std::shared_ptr<FaultLatch> fault, const Copy &copy);

/// Does the work, and tells the Recorder when.
std::unique_ptr<Task> timedTask(std::unique_ptr<Task> work, const spans::Label &label,
                                uint32_t track);

std::unique_ptr<Task> hostTask(HostFunction function);

/// Does nothing but note when its turn came, if `time` is not null.
std::unique_ptr<Task> markerTask(std::shared_ptr<Clock::time_point> time);

} // namespace crosslane::cpu
