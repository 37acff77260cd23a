// A multiplier takes 5 bits of SrcA and 7 of SrcB, the hidden bits included. So a product needs up
// to four phases, which each add to DST: high by high, low by high, high by low, and low by low.
#pragma once

#include "device/tensix/compute/Rounding.h"
#include "device/tensix/compute/Tile.h"

namespace crosslane::tensix {

/// How the matrix unit multiplies and rounds.
struct Arithmetic {
  unsigned phases;
  Precision precision;
};

/// The lengths of mantissa that an operand's two parts reach.
struct Split {
  unsigned high;
  unsigned low;
};

constexpr Split splitOfA{4, 9};
constexpr Split splitOfB{6, 10};

/// The multipliers know no infinity, so that zero times anything is zero.
constexpr uint32_t finite(uint32_t bits) { return withMagnitudeAtMost(bits, exponentBits - 1); }

constexpr float highPart(uint32_t bits, Split split) {
  return floatOf(truncated(finite(bits), split.high));
}

constexpr float lowPart(uint32_t bits, Split split) {
  return floatOf(truncated(finite(bits), split.low)) - highPart(bits, split);
}

constexpr bool takesLowA(unsigned phase) { return phase & 1; }
constexpr bool takesLowB(unsigned phase) { return phase & 2; }

/// Exact, as it has at most 12 bits.
constexpr float partialProduct(uint32_t a, uint32_t b, unsigned phase) {
  return (takesLowA(phase) ? lowPart(a, splitOfA) : highPart(a, splitOfA)) *
         (takesLowB(phase) ? lowPart(b, splitOfB) : highPart(b, splitOfB));
}

} // namespace crosslane::tensix
