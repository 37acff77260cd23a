#pragma once

#include "device/tensix/compute/Fidelity.h"

namespace crosslane::tensix {

/// The instructions that multiply tiles. All give the same bits.
enum class Multiplier : uint8_t { Plain, Avx2, Avx512, Bfloat16Pairs };

bool canMultiplyWith(Multiplier multiplier);
Multiplier quickestMultiplier();

/// dst += b a. In each phase, each face of `a` gives sums of 16 products, which are added to DST
/// and rounded. Denormals must be flushed.
void multiplyTiles(Tile &dst, const Tile &b, const Tile &a, Arithmetic arithmetic,
                   Multiplier multiplier = quickestMultiplier());

} // namespace crosslane::tensix
