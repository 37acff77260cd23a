// What the device presents itself as, and so which requests find it.
#pragma once

#include "api/opencl/base/Api.h"

namespace crosslane::opencl {

/// What it is, unless CROSSLANE_OPENCL_TYPE says otherwise. Throws InvalidSetting, and reports that
/// once.
cl_device_type presentedType();

enum class DeviceRequest : uint8_t { Count, Fetch };

/// Refuses with CL_INVALID_DEVICE_TYPE or CL_DEVICE_NOT_FOUND unless the device is of the wanted
/// type. A program that wants only a GPU, and ends without a device, is told how to get one.
void requireDeviceOfType(cl_device_type wanted, DeviceRequest request);

} // namespace crosslane::opencl
