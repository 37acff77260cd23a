#pragma once

#include "runtime/DeviceTraits.h"
#include "runtime/Module.h"

#include <span>

namespace crosslane {

struct Launch {
  /// In blocks.
  Dimensions grid = {1, 1, 1};
  /// In threads.
  Dimensions block = {1, 1, 1};
  size_t dynamicSharedBytes = 0;
  /// KernelSignature::argumentBytes long, with each argument at its offset. The launch copies it.
  std::span<const std::byte> arguments;
};

/// Throws InvalidLaunchShape, LaunchOutOfResources or InvalidValue. Queue::launch calls it.
void validateLaunch(const DeviceTraits &traits, const KernelSignature &kernel,
                    const Launch &launch);

} // namespace crosslane
