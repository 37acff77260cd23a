#pragma once

#include "device/nvidia/Stream.h"
#include "runtime/Queue.h"

namespace crosslane::nvidia {

class GpuQueue final : public Queue {
public:
  GpuQueue(std::shared_ptr<Context> context, Stream::Kind kind)
      : context(*context), stream(std::move(context), kind) {}

  void launch(Kernel &kernel, const Launch &launch) override;
  void copy(const Copy &copy, CopyMode mode) override;
  void fill(const Fill &fill) override;
  void migrate(const void *start, size_t bytes, bool toHost) override;
  void call(HostCallback callback) override;
  std::shared_ptr<Event> record() override;
  void waitFor(const Event &event) override;
  bool isIdle() override;
  void synchronize() override;

private:
  void transfer(StreamHandle handle, const auto &job);

  Context &context;
  Stream stream;
  std::atomic<uint32_t> track = 0;
};

} // namespace crosslane::nvidia
