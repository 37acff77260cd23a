#pragma once

#include "runtime/DeviceTraits.h"

namespace crosslane::nvidia {

/// The driver's number for it. Throws InvalidDevice if there is no such GPU, or it is too old.
int gpuAt(uint32_t ordinal);

DeviceTraits traitsOf(int gpu, uint32_t ordinal);

} // namespace crosslane::nvidia
