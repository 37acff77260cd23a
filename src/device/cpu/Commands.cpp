#include "device/cpu/Commands.h"

#include "device/cpu/CpuModule.h"
#include "device/cpu/Transfers.h"
#include "device/cpu/running/Runner.h"

#include <algorithm>

namespace crosslane::cpu {
namespace {

class LaunchTask final : public Task {
public:
  LaunchTask(CpuKernel &kernel, GridCode code, const Launch &launch)
      : Task(launch.blocks(), &code.full.pace), module(kernel.module().shared_from_this()),
        storage(launch.arguments.size() + abi::memoryAlignment), grid{kernel, code, launch} {
    grid.launch.arguments = store(launch.arguments);
  }

  bool run(Chunk &chunk) noexcept override {
    FaultLatch &latch = module->device().fault;
    if (latch.isRaised())
      return false;
    if (std::optional<KernelFault> fault = Runner::run(grid, chunk))
      latch.raise(std::move(*fault));
    return !latch.isRaised();
  }

private:
  std::span<const std::byte> store(std::span<const std::byte> arguments) {
    const auto address = reinterpret_cast<uintptr_t>(storage.data());
    std::byte *start = storage.data() + (roundUp(address, abi::memoryAlignment) - address);
    std::ranges::copy(arguments, start);
    return {start, arguments.size()};
  }

  std::shared_ptr<CpuModule> module;
  std::vector<std::byte> storage;
  Grid grid;
};

template <typename Transfer> class TransferTask final : public Task {
public:
  /// `source` is any memory that the transfer reads and that should live as long as it does.
  TransferTask(std::shared_ptr<DeviceState> device, const Transfer &job,
               std::vector<std::byte> source = {})
      : Task(roundUp(bytesIn(job.extent), pieceBytes) / pieceBytes, &transferPace),
        device(std::move(device)), job(job), source(std::move(source)) {}

  bool run(Chunk &chunk) noexcept override {
    if (device->fault.isRaised())
      return false;
    transfer(job, chunk.begin * pieceBytes, std::min(chunk.end * pieceBytes, bytesIn(job.extent)));
    return true;
  }

private:
  static constexpr size_t pieceBytes = size_t{64} << 10;
  static inline Pace transferPace;

  std::shared_ptr<DeviceState> device;
  Transfer job;
  std::vector<std::byte> source;
};

class CallbackTask final : public Task {
public:
  CallbackTask(std::shared_ptr<DeviceState> device, HostCallback callback)
      : Task(1, nullptr), device(std::move(device)), callback(std::move(callback)) {}

  bool run(Chunk & /*chunk*/) noexcept override {
    device->output.flush();
    callback(device->fault.kind());
    return true;
  }

private:
  std::shared_ptr<DeviceState> device;
  HostCallback callback;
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

std::unique_ptr<Task> launchTask(CpuKernel &kernel, const Launch &launch) {
  return std::make_unique<LaunchTask>(kernel, kernel.codeFor(launch), launch);
}

std::unique_ptr<Task> transferTask(std::shared_ptr<DeviceState> device, const Copy &copy) {
  return std::make_unique<TransferTask<Copy>>(std::move(device), copy);
}

std::unique_ptr<Task> transferTask(std::shared_ptr<DeviceState> device, const Fill &fill) {
  return std::make_unique<TransferTask<Fill>>(std::move(device), fill);
}

std::unique_ptr<Task> stagedCopyTask(std::shared_ptr<DeviceState> device, const Copy &copy) {
  const Extent &extent = copy.extent;
  const Pitch dense{extent.rowBytes, extent.rowBytes * extent.rows};
  std::vector<std::byte> staged(bytesIn(extent));
  transfer(Copy{staged.data(), copy.from, extent, dense, copy.fromPitch}, 0, staged.size());
  const Copy rest{copy.to, staged.data(), extent, copy.toPitch, dense};
  return std::make_unique<TransferTask<Copy>>(std::move(device), rest, std::move(staged));
}

std::unique_ptr<Task> callbackTask(std::shared_ptr<DeviceState> device, HostCallback callback) {
  return std::make_unique<CallbackTask>(std::move(device), std::move(callback));
}

std::unique_ptr<Task> markerTask(std::shared_ptr<Clock::time_point> time) {
  return std::make_unique<MarkerTask>(std::move(time));
}

} // namespace crosslane::cpu
