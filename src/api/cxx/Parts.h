// What the classes of crosslane.hpp keep out of sight.
#pragma once

#include "api/cxx/Source.h"
#include "device/mncore/Board.h"
#include "runtime/CommandGraph.h"
#include "runtime/Device.h"

#include <map>

namespace crosslane::api {

/// Runs `body`, and gives what the runtime throws the library's own type.
decltype(auto) translating(const auto &body) {
  try {
    return body();
  } catch (const crosslane::Error &error) {
    if (isSticky(error.fault()))
      throw KernelError(error.what());
    if (error.fault() == Fault::CompileFailed)
      throw CompileError(error.what());
    throw Error(error.what());
  }
}

struct QueueParts {
  explicit QueueParts(DeviceParts &device);
  QueueParts(const QueueParts &) = delete;
  QueueParts &operator=(const QueueParts &) = delete;
  ~QueueParts();

  /// The work keeps `kept` until it has ended.
  void submit(Work work, std::shared_ptr<void> kept);
  void wait();

  DeviceParts &device;

private:
  const std::shared_ptr<CommandStream> stream;
  std::mutex mutex;
  std::optional<crosslane::Error> fault;
  std::vector<std::shared_ptr<void>> finished;
};

/// One for each of the runtime's devices. It is never destroyed.
struct DeviceParts {
  crosslane::Device &runtime;
  /// Its faults are not sticky, so a program or a notebook can go on after one.
  CommandGraph graph{runtime.executor()};
};

/// A container, on each device that has needed it.
class LoadedUnit {
public:
  explicit LoadedUnit(std::string container);

  crosslane::Kernel &kernel(DeviceParts &device, const std::string &symbol);

  const std::string container;
  const UnitSignature signature;

private:
  std::mutex mutex;
  std::map<DeviceParts *, std::shared_ptr<crosslane::Module>> modules;
};

struct KernelParts {
  std::string name;
  std::shared_ptr<LoadedUnit> unit;
  const KernelSignature &signature;
  /// Of an MN-Core kernel.
  std::shared_ptr<const mncore::Program> program;
};

struct ModuleParts {
  const Source source;
  /// Null for MNCL, each of whose kernels is compiled alone.
  std::shared_ptr<LoadedUnit> unit;
  std::mutex mutex;
  std::map<std::string, std::shared_ptr<KernelParts>> kernels;
};

} // namespace crosslane::api
