#pragma once

#include "api/opencl/base/Object.h"
#include "runtime/Device.h"

namespace crosslane::opencl {

/// Each library that has these objects defines it.
std::unique_ptr<Device> openDevice();

/// The platform's one device, of the kind that the runtime selects. It is never destroyed.
class DeviceObject : public Handled<DeviceObject, cl_device_id, CL_INVALID_DEVICE> {
public:
  /// Opens the runtime's device on first use. Throws if a setting is bad.
  static DeviceObject &instance();

  [[nodiscard]] Device &runtime() const { return device; }
  [[nodiscard]] const DeviceTraits &traits() const { return device.traits(); }
  /// CL_DEVICE_MAX_MEM_ALLOC_SIZE.
  [[nodiscard]] size_t maxAllocationBytes() const;
  /// CL_DEVICE_LOCAL_MEM_SIZE.
  [[nodiscard]] size_t localMemoryBytes() const;

private:
  DeviceObject();

  Device &device;
};

/// The clock of profiling and of the host and device timers, in nanoseconds: std::chrono's steady
/// clock.
cl_ulong timestamp();

} // namespace crosslane::opencl
