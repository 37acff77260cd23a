#pragma once

#include "device/tensix/core/NocPort.h"

namespace crosslane::tensix {

/// Reports a transfer that is misaligned, or whose far end is in no buffer.
void checkTransfer(Risc &risc, const Transfer &transfer);

} // namespace crosslane::tensix
