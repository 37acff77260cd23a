#pragma once

#include "runtime/Device.h"

namespace crosslane::check {

/// Wraps a CPU device, and reports what is wrong with the work that it is given.
/// `mapsBuffers` is as in CheckedMemory. Throws InvalidSetting.
std::unique_ptr<Device> createCheckedDevice(std::unique_ptr<Device> inner, bool mapsBuffers);

} // namespace crosslane::check
