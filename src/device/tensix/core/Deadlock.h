#pragma once

#include "device/tensix/core/Core.h"

namespace crosslane::tensix {

/// Who waits on which line for what. RISCs that wait alike are listed once.
void reportDeadlock(std::span<const std::unique_ptr<Core>> cores);

} // namespace crosslane::tensix
