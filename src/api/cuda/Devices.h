// A program sees one device, number 0: the one that CROSSLANE_DEVICE selects.
#pragma once

#include "api/cuda/Boundary.h"
#include "runtime/Devices.h"

namespace crosslane::cuda {

/// The device, for calls that a sticky fault fails. Call it before taking any lock of the API: in
/// a forked child it throws, and the lock's holder may not exist there.
inline Device &usableDevice() {
  Device &device = selectedDevice();
  device.checkUsable();
  return device;
}

/// For calls that only describe a device, which they do after a fault too.
inline const DeviceTraits &traitsOf(int ordinal) {
  const DeviceTraits &traits = selectedDevice().traits();
  check(ordinal == 0, cudaErrorInvalidDevice);
  return traits;
}

inline void checkOrdinal(int ordinal) { traitsOf(ordinal); }

} // namespace crosslane::cuda
