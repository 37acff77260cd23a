// Reads and writes of the PEs' memories. `control` has the base registers, T and the masks that
// steer an access to `data`. They are the same L1B, unless `data` is the checker's.
#pragma once

#include "device/mncore/run/Machine.h"

namespace crosslane::mncore {

/// Of a memory or a forwarded value, as it is stored. The view may be of `scratch`.
View readSource(const L1b &control, const L1b &data, const PeOperand &source, Bus &scratch);

/// For each word, the bits that the mask lets through.
View gateOf(const L1b &control, Mask mask, Bus &scratch);

/// To a memory or a base register.
void writeResult(const L1b &control, L1b &data, const PeOperand &destination, const View &values,
                 const View &gate);

/// Clears what the gate does not let through.
void flush(Bus &bus, const View &gate);

/// A cycle's four flags in each PE.
Row flagsOf(const L1b &control, Mask mask, unsigned cycle);

} // namespace crosslane::mncore
