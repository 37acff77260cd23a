#pragma once

#include "api/cuda/Devices.h"
#include "runtime/Module.h"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace crosslane::cuda {

class Unit;

/// An executable or a shared library. Its relocatable units make one module.
struct Binary {
  /// Held while a unit loads. It is not one lock for all: loading may call dlopen, and so wait for
  /// a thread that is running another library's constructors.
  std::mutex mutex;
  std::vector<Unit *> units;
};

/// A translation unit, whose container is embedded in a binary.
class Unit : public std::enable_shared_from_this<Unit> {
public:
  Unit(std::shared_ptr<Binary> binary, const void *container);

  /// Call it before the binary is unmapped. A module that is loaded stays valid.
  void leaveBinary();

  /// Null if the container cannot be read; `module` says why.
  const UnitSignature *signature();

  /// For the current device. Loads it if need be.
  Module &module();

  /// Once it is loaded: whether any kernel of its module may launch others.
  [[nodiscard]] bool launchesKernels() const { return hasLaunchQueue; }
  /// Of its module, by kernelNumber.
  Kernel &kernelNumbered(uint64_t number);

private:
  const UnitSignature &readSignature();
  void load();

  std::shared_ptr<Binary> binary;
  std::atomic<bool> hasLaunchQueue = false;
  // The binary's mutex guards the rest.
  std::map<uint64_t, std::string> kernelsByNumber;
  const void *container;
  std::optional<UnitSignature> knownSignature;
  ForEachDevice<std::shared_ptr<Module>> loaded;
};

} // namespace crosslane::cuda
