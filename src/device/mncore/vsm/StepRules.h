#pragma once

#include "device/mncore/vsm/Program.h"

namespace crosslane::mncore {

/// Throws BadStatement if the step's expressions need the same port, address or mask.
void checkStep(const Step &step);

} // namespace crosslane::mncore
