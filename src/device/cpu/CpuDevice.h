#pragma once

#include "compiler/CpuJobs.h"
#include "runtime/Device.h"

namespace crosslane::cpu {

/// How a CPU device builds its kernels. The fields mean what they do in CpuVariant.
struct DeviceOptions {
  abi::Engine engine = abi::Engine::Vector;
  uint32_t width = 0;
  /// Empty for the host's best.
  std::string instructionSet;
  bool allowFallback = true;
  bool debuggable = false;
  bool useCache = true;
  /// If not, every launch uses the variant that takes any block shape.
  bool specialiseShapes = true;
  /// 0 for the size of the processor's last cache.
  size_t cacheBytes = 0;
  /// Asked for the watcher of each launch. It may give none.
  std::shared_ptr<LaunchWatcher> (*watch)(const Kernel &, const Launch &) = nullptr;
};

/// The options that the environment asks for. Throws InvalidSetting.
DeviceOptions optionsFromEnvironment(abi::Engine engine);

/// A device apart from those of the device table, with its own memory and faults. It is cheap: all
/// CPU devices share one pool of threads.
std::unique_ptr<Device> createDevice(DeviceOptions options);

} // namespace crosslane::cpu
