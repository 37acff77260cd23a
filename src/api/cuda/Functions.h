#pragma once

#include "api/cuda/LaunchLimits.h"
#include "api/cuda/Registry.h"

namespace crosslane::cuda {

/// A kernel of the program, loaded, with the limits that its launches must keep.
class LoadedFunction {
public:
  /// Refuses an address that is no kernel's.
  explicit LoadedFunction(const void *stub);

  [[nodiscard]] FunctionOnDevice &settings() const { return function->devices[currentOrdinal]; }
  [[nodiscard]] const std::string &name() const { return function->name; }
  [[nodiscard]] Unit &unit() const { return *function->unit; }
  [[nodiscard]] Kernel &kernel() const { return function->kernel(); }
  [[nodiscard]] const DeviceTraits &device() const { return traits; }
  /// Those of the language that it was written in, whichever API asks.
  [[nodiscard]] LaunchLimits limits() const;
  [[nodiscard]] uint32_t maxBlockThreads() const;
  [[nodiscard]] size_t maxDynamicSharedBytes() const;
  /// The most that maxDynamicSharedBytes can be raised to.
  [[nodiscard]] size_t optInDynamicSharedBytes() const;

private:
  [[nodiscard]] size_t besideStaticShared(size_t totalBytes) const;

  const DeviceTraits &traits;
  std::shared_ptr<Function> function;
};

} // namespace crosslane::cuda
