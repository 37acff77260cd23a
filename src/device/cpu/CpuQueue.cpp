#include "device/cpu/CpuQueue.h"

#include "device/cpu/Commands.h"
#include "device/cpu/Transfers.h"

namespace crosslane::cpu {
namespace {

/// Up to here, handing a transfer to other threads gains nothing.
constexpr size_t smallTransferBytes = size_t{128} << 10;
constexpr size_t largestStagedBytes = size_t{1} << 20;

class CpuEvent final : public Event {
public:
  CpuEvent(std::shared_ptr<DeviceState> device, Point point,
           std::shared_ptr<Clock::time_point> time)
      : point(std::move(point)), device(std::move(device)), time(std::move(time)) {}

  bool isDone() override {
    device->checkUsable();
    if (!point.isReached())
      return false;
    device->synchronize({});
    return true;
  }

  void wait() override {
    device->checkUsable();
    device->synchronize({point});
  }

  [[nodiscard]] std::chrono::nanoseconds timeSince(const Event &start) const override {
    const auto &earlier = dynamic_cast<const CpuEvent &>(start);
    require(point.isReached() && earlier.point.isReached(), Fault::InvalidValue,
            "the events are not done");
    return *time - *earlier.time;
  }

  const Point point;

private:
  std::shared_ptr<DeviceState> device;
  std::shared_ptr<Clock::time_point> time;
};

} // namespace

CpuQueue::CpuQueue(std::shared_ptr<DeviceState> device, Timeline::Role role)
    : device(std::move(device)), timeline(std::make_shared<Timeline>(this->device.get(), role)) {}

Point CpuQueue::submit(std::unique_ptr<Task> task) {
  device->settleAtExit();
  return device->scheduler.submit(timeline, std::move(task));
}

std::vector<Point> CpuQueue::unfinishedWork() const {
  return device->scheduler.pointsBefore(*timeline);
}

void CpuQueue::launch(Kernel &kernel, const Launch &launch) {
  device->checkUsable();
  std::unique_ptr<Task> task = launchTask(*device, kernel, launch, device->fault);
  if (Recorder *recorder = Recorder::active())
    task = timedTask(std::move(task), recorder->labelOf(kernel, launch),
                     recorder->trackOfQueue(track));
  submit(std::move(task));
}

spans::Label CpuQueue::labelOf(const auto &job) const {
  return Recorder::active()->labelOf(
      job, [&](const void *address) { return isOnDevice(device->memory.find(address)); });
}

Point CpuQueue::submitTransfer(std::unique_ptr<Task> task, const auto &job) {
  if (Recorder *recorder = Recorder::active())
    task = timedTask(std::move(task), labelOf(job), recorder->trackOfQueue(track));
  return submit(std::move(task));
}

/// Does a small transfer on this thread, if nothing comes before it.
bool CpuQueue::transferAtOnce(const auto &job) {
  const size_t bytes = bytesIn(job.extent);
  if (bytes > smallTransferBytes || !unfinishedWork().empty() || device->fault.isRaised())
    return false;
  Recorder *recorder = Recorder::active();
  const Clock::time_point start = recorder ? Clock::now() : Clock::time_point();
  transfer(job, 0, bytes);
  if (recorder) {
    const Clock::time_point end = Clock::now();
    recorder->add(labelOf(job), recorder->trackOfQueue(track), start, end);
  }
  return true;
}

void CpuQueue::copy(const Copy &copy, CopyMode mode) {
  device->checkUsable();
  validate(copy);
  if (mode == CopyMode::Staged && bytesIn(copy.extent) > largestStagedBytes)
    mode = CopyMode::Blocking;
  if (mode == CopyMode::Blocking)
    synchronize();
  if (transferAtOnce(copy))
    return;

  const Point end = submitTransfer(
      mode == CopyMode::Staged ? stagedCopyTask(fault(), copy) : transferTask(fault(), copy), copy);
  if (mode == CopyMode::Blocking)
    device->synchronize({end});
}

void CpuQueue::fill(const Fill &fill) {
  device->checkUsable();
  validate(fill);
  if (!transferAtOnce(fill))
    submitTransfer(transferTask(fault(), fill), fill);
}

void CpuQueue::call(HostCallback callback) {
  device->checkUsable();
  submit(hostTask([device = device, callback = std::move(callback)] {
    device->output.flush();
    callback(device->fault.kind());
  }));
}

std::shared_ptr<Event> CpuQueue::record() {
  device->checkUsable();
  auto time = std::make_shared<Clock::time_point>();
  return std::make_shared<CpuEvent>(device, submit(markerTask(time)), time);
}

void CpuQueue::waitFor(const Event &event) {
  device->checkUsable();
  std::unique_ptr<Task> task = markerTask(nullptr);
  task->prerequisites.push_back(dynamic_cast<const CpuEvent &>(event).point);
  submit(std::move(task));
}

bool CpuQueue::isIdle() {
  device->checkUsable();
  if (!unfinishedWork().empty())
    return false;
  device->synchronize({});
  return true;
}

void CpuQueue::synchronize() {
  device->checkUsable();
  Scheduler::requireOutsideTask();
  device->synchronize(unfinishedWork());
}

} // namespace crosslane::cpu
