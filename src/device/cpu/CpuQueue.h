#pragma once

#include "device/cpu/DeviceState.h"
#include "runtime/SpanLog.h"

namespace crosslane::cpu {

class CpuQueue final : public Queue {
public:
  CpuQueue(std::shared_ptr<DeviceState> device, Timeline::Role role);

  void launch(Kernel &kernel, const Launch &launch) override;
  void copy(const Copy &copy, CopyMode mode) override;
  void fill(const Fill &fill) override;
  void call(HostCallback callback) override;
  std::shared_ptr<Event> record() override;
  void waitFor(const Event &event) override;
  bool isIdle() override;
  void synchronize() override;

private:
  Point submit(std::unique_ptr<Task> task);
  [[nodiscard]] std::vector<Point> unfinishedWork() const;
  [[nodiscard]] std::shared_ptr<FaultLatch> fault() const { return {device, &device->fault}; }
  bool transferAtOnce(const auto &job);
  Point submitTransfer(std::unique_ptr<Task> task, const auto &job);
  [[nodiscard]] spans::Label labelOf(const auto &job) const;

  const std::shared_ptr<DeviceState> device;
  const std::shared_ptr<Timeline> timeline;
  std::atomic<uint32_t> track = 0;
};

} // namespace crosslane::cpu
