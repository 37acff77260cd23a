// What the device reports, and the calls enforce, beyond the runtime's DeviceTraits.
#pragma once

#include "api/opencl/base/Api.h"

namespace crosslane::opencl::limits {

/// Of a buffer and of a sub-buffer's origin, in bytes: that of the largest type, `long16`.
constexpr size_t baseAlignment = 128;
constexpr size_t subGroupSize = 32;

constexpr size_t image2dSide = 16384;
constexpr size_t image3dSide = 2048;
constexpr size_t imageArrayLayers = 2048;
constexpr size_t imageBufferPixels = size_t{1} << 27;
/// Of a 2D image that is made from a buffer, in pixels.
constexpr cl_uint imagePitchAlignment = 1;
constexpr cl_uint imageBaseAlignment = 1;

constexpr cl_command_queue_properties queueProperties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

} // namespace crosslane::opencl::limits
