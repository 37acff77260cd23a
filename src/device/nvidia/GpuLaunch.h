#pragma once

#include "device/nvidia/GpuModule.h"
#include "runtime/Recycling.h"

namespace crosslane::nvidia {

/// A launch whose code is loaded. Both of its calls are for use inside Context::use.
class GpuLaunch {
public:
  /// It refers to the launch's arguments, and to the host's constants among them.
  GpuLaunch(Kernel &kernel, const Launch &launch);

  /// Makes its own copy of the arguments, for a launch that is issued later.
  void keepArguments();
  void issue(StreamHandle stream) const;

  [[nodiscard]] bool prints() const { return code.prints; }

private:
  GpuKernel &kernel;
  Launch launch;
  PtxVariant variant;
  Code code;
  std::vector<std::byte, Recycling<std::byte>> arguments;
  std::shared_ptr<GpuModule> module;
};

} // namespace crosslane::nvidia
