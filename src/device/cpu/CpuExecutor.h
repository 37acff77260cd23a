#pragma once

#include "device/cpu/DeviceState.h"
#include "runtime/Executor.h"

namespace crosslane::cpu {

/// A lane is a timeline, and a job is a task with a fault latch of its own.
class CpuExecutor final : public Executor {
public:
  explicit CpuExecutor(std::shared_ptr<DeviceState> device) : device(std::move(device)) {}

  std::unique_ptr<Job> prepare(Work work) override;
  std::unique_ptr<Lane> createLane() override;
  [[nodiscard]] size_t lanesPerStream() const override;
  void waitUntil(const std::atomic<bool> &flag, Lane *helped) override;
  void wakeWaiters() override { device->scheduler.wakeWaiters(); }

private:
  const std::shared_ptr<DeviceState> device;
};

} // namespace crosslane::cpu
