#pragma once

#include "device/mncore/Board.h"
#include "device/mncore/run/Machine.h"

namespace crosslane::mncore {

/// `d get`, in the format of the vendor's emulator.
void dump(const DebugGet &get, const Machine &machine, const TextSink &sink);

/// `d printf`
void print(const Print &print, const Machine &machine, const TextSink &sink);

} // namespace crosslane::mncore
