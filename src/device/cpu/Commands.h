// The tasks that a queue's commands become. All but callbacks are skipped after a kernel's fault.
#pragma once

#include "device/cpu/CpuKernel.h"
#include "device/cpu/DeviceState.h"

namespace crosslane::cpu {

std::unique_ptr<Task> launchTask(CpuKernel &kernel, const Launch &launch);

std::unique_ptr<Task> transferTask(std::shared_ptr<DeviceState> device, const Copy &copy);
std::unique_ptr<Task> transferTask(std::shared_ptr<DeviceState> device, const Fill &fill);
/// Reads the copy's source now.
std::unique_ptr<Task> stagedCopyTask(std::shared_ptr<DeviceState> device, const Copy &copy);

std::unique_ptr<Task> callbackTask(std::shared_ptr<DeviceState> device, HostCallback callback);

/// Does nothing but note when its turn came, if `time` is not null.
std::unique_ptr<Task> markerTask(std::shared_ptr<Clock::time_point> time);

} // namespace crosslane::cpu
