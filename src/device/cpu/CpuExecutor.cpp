#include "device/cpu/CpuExecutor.h"

#include "device/cpu/Commands.h"

#include <utility>

namespace crosslane::cpu {
namespace {

/// For jobs that block or stall. Each busy lane slows the scheduler a little.
constexpr size_t spareLanes = 8;

/// Runs the items of another task, and tells an observer.
class JobTask final : public Job, public Task {
public:
  JobTask(std::shared_ptr<FaultLatch> fault, std::unique_ptr<Task> work, bool isTransfer)
      : Task(work->dispenser.items(), work->pace), fault(std::move(fault)), work(std::move(work)),
        isTransfer(isTransfer) {}

  bool runIfBrief() override {
    Chunk only{0, 1};
    return isTransfer && dispenser.items() == 1 && work->run(only);
  }

  bool run(Chunk &chunk) noexcept override {
    if (!hasBegun && !hasBegun.exchange(true))
      observer->onStart(Clock::now());
    return work->run(chunk);
  }

  void conclude() noexcept override {
    work->conclude();
    const Instant end = Clock::now();
    device->output.flush();
    fault->reveal();
    observer->onEnd(end, fault->error());
  }

  // The lane sets these.
  std::shared_ptr<DeviceState> device;
  JobObserver *observer = nullptr;

private:
  std::shared_ptr<FaultLatch> fault;
  std::unique_ptr<Task> work;
  bool isTransfer;
  std::atomic<bool> hasBegun = false;
};

class CpuLane final : public Lane {
public:
  explicit CpuLane(std::shared_ptr<DeviceState> device)
      : device(std::move(device)),
        timeline(std::make_shared<Timeline>(this->device.get(), Timeline::Role::Independent)) {}

  void run(std::unique_ptr<Job> job, JobObserver &observer) override {
    std::unique_ptr<JobTask> task(static_cast<JobTask *>(job.release()));
    task->device = device;
    task->observer = &observer;
    device->settleAtExit();
    device->scheduler.submit(timeline, std::move(task));
  }

  const std::shared_ptr<DeviceState> device;
  const std::shared_ptr<Timeline> timeline;
};

/// Makes the task for each kind of work.
struct TaskMaker {
  DeviceState &device;
  const std::shared_ptr<FaultLatch> &fault;

  std::unique_ptr<Task> operator()(std::monostate /*nothing*/) const { return nullptr; }
  std::unique_ptr<Task> operator()(KernelLaunch &work) const {
    return launchTask(device, *work.kernel, work.launch, *fault);
  }
  std::unique_ptr<Task> operator()(HostFunction &function) const {
    return hostTask([function = std::move(function), &latch = *fault] {
      try {
        function();
      } catch (const Error &error) {
        latch.fail(error);
      } catch (const std::bad_alloc &) {
        latch.fail({Fault::OutOfMemory, "out of memory"});
      }
    });
  }
  std::unique_ptr<Task> operator()(auto &transfer) const {
    validate(transfer);
    return transferTask(fault, transfer);
  }
};

} // namespace

std::unique_ptr<Job> CpuExecutor::prepare(Work work) {
  auto fault = std::allocate_shared<FaultLatch>(Recycling<FaultLatch>());
  std::unique_ptr<Task> task = std::visit(TaskMaker{*device, fault}, work);
  if (!task || !task->dispenser.hasItems())
    return nullptr;
  const bool isTransfer = holds_alternative<Copy>(work) || holds_alternative<Fill>(work);
  return std::make_unique<JobTask>(std::move(fault), std::move(task), isTransfer);
}

std::unique_ptr<Lane> CpuExecutor::createLane() { return std::make_unique<CpuLane>(device); }

size_t CpuExecutor::lanesPerStream() const { return device->scheduler.cores() + spareLanes; }

void CpuExecutor::waitUntil(const std::atomic<bool> &flag, Lane *helped) {
  device->scheduler.wait(flag, helped ? static_cast<CpuLane *>(helped)->timeline.get() : nullptr);
}

} // namespace crosslane::cpu
