#pragma once

#include "device/tensix/compute/Rounding.h"
#include "device/tensix/compute/Tile.h"

#include <crosslane/tt/compute_calls.h>

namespace crosslane::tensix {

struct SfpuOperands {
  std::array<const Tile *, 3> inputs;
  std::array<uint32_t, 3> parameters;
};

/// A row of sfpu_functions.def.
struct SfpuRow {
  const char *name;
  /// `result` must be none of the inputs. Floats come out with 32 bits.
  void (*compute)(Tile &result, const SfpuOperands &operands);
  bool givesFloats;
  bool needsInit;
};

const SfpuRow &rowOf(engine::SfpuFunction function);

} // namespace crosslane::tensix
