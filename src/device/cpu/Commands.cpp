#include "device/cpu/Commands.h"

#include "device/cpu/CpuModule.h"
#include "device/cpu/Transfers.h"
#include "device/cpu/running/Runner.h"

#include <algorithm>
#include <utility>

namespace crosslane::cpu {
namespace {

class LaunchTask final : public Task {
public:
  LaunchTask(CpuKernel &kernel, GridCode code, const Launch &launch, FaultLatch &fault)
      : Task(launch.blocks(), &code.full.pace), module(kernel.module().shared_from_this()),
        storage(launch.arguments.size() + abi::memoryAlignment), grid{kernel, code, launch, fault} {
    grid.launch.arguments = store(launch.arguments);
  }

  bool run(Chunk &chunk) noexcept override {
    if (grid.fault.isRaised())
      return false;
    if (std::optional<KernelFault> fault = Runner::run(grid, chunk))
      grid.fault.raise(std::move(*fault));
    return !grid.fault.isRaised();
  }

  void conclude() noexcept override {
    if (grid.launch.watcher)
      grid.launch.watcher->onEnd();
  }

private:
  std::span<const std::byte> store(std::span<const std::byte> arguments) {
    const auto address = reinterpret_cast<uintptr_t>(storage.data());
    std::byte *start = storage.data() + (roundUp(address, abi::memoryAlignment) - address);
    std::ranges::copy(arguments, start);
    return {start, arguments.size()};
  }

  std::shared_ptr<CpuModule> module;
  std::vector<std::byte, Recycling<std::byte>> storage;
  Grid grid;
};

template <typename Transfer> class TransferTask final : public Task {
public:
  /// `source` is any memory that the transfer reads and that should live as long as it does.
  TransferTask(std::shared_ptr<FaultLatch> fault, const Transfer &job,
               std::vector<std::byte> source = {})
      : Task(roundUp(bytesIn(job.extent), pieceBytes) / pieceBytes, &transferPace),
        fault(std::move(fault)), job(job), source(std::move(source)) {}

  bool run(Chunk &chunk) noexcept override {
    if (fault->isRaised())
      return false;
    transfer(job, chunk.begin * pieceBytes, std::min(chunk.end * pieceBytes, bytesIn(job.extent)));
    return true;
  }

private:
  static constexpr size_t pieceBytes = size_t{64} << 10;
  static inline Pace transferPace;

  std::shared_ptr<FaultLatch> fault;
  Transfer job;
  std::vector<std::byte> source;
};

class HostTask final : public Task {
public:
  explicit HostTask(HostFunction function) : Task(1, nullptr), function(std::move(function)) {}

  bool run(Chunk & /*chunk*/) noexcept override {
    // What the function owns goes with it, before the task is seen to end.
    std::exchange(function, nullptr)();
    return true;
  }

private:
  HostFunction function;
};

class TimedTask final : public Task {
public:
  TimedTask(std::unique_ptr<Task> work, const spans::Label &label, uint32_t track)
      : Task(work->dispenser.items(), work->pace), work(std::move(work)), label(label),
        track(track) {}

  bool run(Chunk &chunk) noexcept override {
    if (!hasBegun && !hasBegun.exchange(true))
      start = Clock::now();
    return work->run(chunk);
  }

  void conclude() noexcept override {
    if (hasBegun)
      Recorder::active()->add(label, track, start, Clock::now());
    work->conclude();
  }

private:
  std::unique_ptr<Task> work;
  spans::Label label;
  uint32_t track;
  std::atomic<bool> hasBegun = false;
  Clock::time_point start;
};

class MarkerTask final : public Task {
public:
  explicit MarkerTask(std::shared_ptr<Clock::time_point> time)
      : Task(0, nullptr), time(std::move(time)) {}

  bool run(Chunk & /*chunk*/) noexcept override { return true; }

  void finish() noexcept override {
    if (time)
      *time = Clock::now();
  }

private:
  std::shared_ptr<Clock::time_point> time;
};

} // namespace

std::unique_ptr<Task> launchTask(DeviceState &device, Kernel &kernel, const Launch &launch,
                                 FaultLatch &fault) {
  auto *own = dynamic_cast<CpuKernel *>(&kernel);
  if (!own || &own->module().device() != &device)
    throw Error(Fault::InvalidValue, "the kernel was loaded on another device");
  validateLaunch(device.traits, kernel.signature(), launch);
  Launch planned = launch;
  if (device.options.watch && !planned.watcher)
    planned.watcher = device.options.watch(kernel, launch);
  const GridCode code = own->codeFor(planned);
  return std::make_unique<LaunchTask>(*own, code, planned, fault);
}

std::unique_ptr<Task> transferTask(std::shared_ptr<FaultLatch> fault, const Copy &copy) {
  return std::make_unique<TransferTask<Copy>>(std::move(fault), copy);
}

std::unique_ptr<Task> transferTask(std::shared_ptr<FaultLatch> fault, const Fill &fill) {
  return std::make_unique<TransferTask<Fill>>(std::move(fault), fill);
}

std::unique_ptr<Task> stagedCopyTask(std::shared_ptr<FaultLatch> fault, const Copy &copy) {
  const Extent &extent = copy.extent;
  const Pitch dense{extent.rowBytes, extent.rowBytes * extent.rows};
  std::vector<std::byte> staged(bytesIn(extent));
  transfer(Copy{staged.data(), copy.from, extent, dense, copy.fromPitch}, 0, staged.size());
  const Copy rest{copy.to, staged.data(), extent, copy.toPitch, dense};
  return std::make_unique<TransferTask<Copy>>(std::move(fault), rest, std::move(staged));
}

std::unique_ptr<Task> timedTask(std::unique_ptr<Task> work, const spans::Label &label,
                                uint32_t track) {
  return std::make_unique<TimedTask>(std::move(work), label, track);
}

std::unique_ptr<Task> hostTask(HostFunction function) {
  return std::make_unique<HostTask>(std::move(function));
}

std::unique_ptr<Task> markerTask(std::shared_ptr<Clock::time_point> time) {
  return std::make_unique<MarkerTask>(std::move(time));
}

} // namespace crosslane::cpu
