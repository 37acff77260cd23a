#pragma once

#include "runtime/Device.h"

namespace crosslane::nvidia {

/// 0 unless the driver and the first GPU work. Without a GPU it loads nothing.
uint32_t countGpus();

/// A shared device has the context that other libraries of the process use. Throws InvalidDevice,
/// with the reason and the cure.
std::unique_ptr<Device> createDevice(uint32_t ordinal, bool isShared);

} // namespace crosslane::nvidia
