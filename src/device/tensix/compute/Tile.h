#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace crosslane::tensix {

constexpr unsigned tileSide = 32;
constexpr unsigned tileValues = tileSide * tileSide;
constexpr unsigned faceSide = 16;
constexpr unsigned faceValues = faceSide * faceSide;

/// 32x32 values as four row-major faces. Each is the bits of a float, or an integer in two's
/// complement.
struct alignas(64) Tile : std::array<uint32_t, tileValues> {};

constexpr unsigned indexInTile(unsigned row, unsigned column) {
  const unsigned face = row / faceSide * 2 + column / faceSide;
  return face * faceValues + row % faceSide * faceSide + column % faceSide;
}

constexpr float floatOf(uint32_t bits) { return std::bit_cast<float>(bits); }
constexpr uint32_t bitsOf(float value) { return std::bit_cast<uint32_t>(value); }

} // namespace crosslane::tensix
