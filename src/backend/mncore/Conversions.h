#pragma once

#include "backend/mncore/Floats.h"

namespace crosslane::mncl {

/// To another precision.
Lanes convertFloats(const Lanes &x, unsigned width);

/// Truncates. The result for a value out of the integer's range is some integer.
Lanes floatsToIntegers(const Lanes &x, unsigned width, Sign sign);

/// Rounds to nearest even. The hardware has no such instruction.
Lanes integersToFloats(const Lanes &x, unsigned width, Sign sign);

} // namespace crosslane::mncl
