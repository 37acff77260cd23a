#pragma once

#include "device/nvidia/Pipeline.h"
#include "runtime/Device.h"

#include <condition_variable>
#include <thread>

namespace crosslane::nvidia {

/// A lane is a stream. Threads that wait look for the ends of jobs, and one of our own does when
/// none waits. Host functions run on a CPU device's threads.
class GpuExecutor final : public Executor {
public:
  explicit GpuExecutor(std::shared_ptr<Context> context);
  ~GpuExecutor();

  std::unique_ptr<Job> prepare(Work work) override;
  std::unique_ptr<Lane> createLane() override;
  [[nodiscard]] size_t lanesPerStream() const override;
  void waitUntil(const std::atomic<bool> &flag, Lane *helped) override;
  void wakeWaiters() override { host->executor().wakeWaiters(); }

private:
  class GpuJob;
  class GpuLane;

  /// After a job has been added to it.
  void watch(const std::shared_ptr<Pipeline> &pipeline);
  /// Whether any has jobs left.
  bool pollAll();
  void keepWatch();

  const std::shared_ptr<Context> context;
  const std::unique_ptr<Device> host;

  std::mutex mutex;
  std::vector<std::shared_ptr<Pipeline>> busy;
  std::atomic<unsigned> waiters = 0;
  std::atomic<bool> hasNewJobs = false;
  std::condition_variable change;
  bool isWatcherAsleep = false;
  bool isClosing = false;
  std::thread watcher;
};

} // namespace crosslane::nvidia
