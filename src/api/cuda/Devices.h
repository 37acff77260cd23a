// A program sees the devices that CROSSLANE_DEVICE selects, numbered from 0. Each thread has a
// current one.
#pragma once

#include "api/cuda/Boundary.h"
#include "runtime/Devices.h"

#include <array>
#include <utility>

namespace crosslane::cuda {

inline thread_local int currentOrdinal = 0;

/// Makes a device current for as long as it lives.
class OnDevice {
public:
  explicit OnDevice(int ordinal) : previous(std::exchange(currentOrdinal, ordinal)) {}
  OnDevice(const OnDevice &) = delete;
  OnDevice &operator=(const OnDevice &) = delete;
  ~OnDevice() { currentOrdinal = previous; }

private:
  int previous;
};

template <typename State> using ForEachDevice = std::array<State, mostSelectedDevices>;

inline int deviceCount() { return static_cast<int>(selectedDevices().size()); }

inline bool isOrdinal(int number) { return number < deviceCount() && number >= 0; }

inline Device &deviceAt(int ordinal) {
  check(isOrdinal(ordinal), cudaErrorInvalidDevice);
  return *selectedDevices()[ordinal];
}

/// A device, for calls that a sticky fault fails. Call it before taking any lock of the API: in
/// a forked child it throws, and the lock's holder may not exist there.
inline Device &usableDevice(int ordinal = currentOrdinal) {
  Device &device = deviceAt(ordinal);
  device.checkUsable();
  return device;
}

/// For calls that only describe a device, which they do after a fault too.
inline const DeviceTraits &traitsOf(int ordinal) { return deviceAt(ordinal).traits(); }

inline void checkOrdinal(int ordinal) { deviceAt(ordinal); }

struct OwnedAllocation : Allocation {
  int ordinal;
};

/// Of any device, since they share one space of addresses.
std::optional<OwnedAllocation> findAllocation(const void *address);

} // namespace crosslane::cuda
