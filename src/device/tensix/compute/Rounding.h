// How a Tensix narrows floats. All of it works on their bits, so that loops of it vectorise.
#pragma once

#include <algorithm>
#include <cstdint>

namespace crosslane::tensix {

constexpr uint32_t signBit = 0x80000000;
constexpr uint32_t exponentBits = 0x7f800000;

/// The floats that DST can hold. Each has the value of its mantissa's length.
enum class Precision : uint8_t { Bfloat16 = 7, Float16 = 10, Float32 = 23 };

constexpr uint32_t truncated(uint32_t bits, unsigned mantissa) {
  return bits & ~0U << (23 - mantissa);
}

constexpr uint32_t halfUnit(unsigned mantissa) { return 1U << (23 - mantissa) >> 1; }

/// Ties go away from zero.
constexpr uint32_t rounded(uint32_t bits, unsigned mantissa) {
  return truncated(bits + halfUnit(mantissa), mantissa);
}

constexpr uint32_t flushed(uint32_t bits) { return bits & exponentBits ? bits : bits & signBit; }

constexpr uint32_t withMagnitudeAtMost(uint32_t bits, uint32_t limit) {
  return (bits & signBit) | std::min(bits & ~signBit, limit);
}

/// A Tensix's 16-bit floats have no denormals, infinity or NaN: exponent 31 is like any other.
constexpr uint32_t inFloat16Range(uint32_t bits) {
  constexpr uint32_t smallest = 0x38800000;
  constexpr uint32_t largest = 0x47ffe000;
  return (bits & ~signBit) < smallest ? bits & signBit : withMagnitudeAtMost(bits, largest);
}

/// What DST holds of a result.
constexpr uint32_t narrowed(uint32_t bits, Precision precision) {
  const uint32_t near = flushed(rounded(bits, static_cast<unsigned>(precision)));
  return precision == Precision::Float16 ? inFloat16Range(near) : near;
}

/// The packer's rounding also turns NaN into infinity, and denormals and -0 into 0.
constexpr uint32_t roundedByPacker(uint32_t bits, unsigned mantissa) {
  return bits & exponentBits ? rounded(withMagnitudeAtMost(bits, exponentBits), mantissa) : 0;
}

} // namespace crosslane::tensix
