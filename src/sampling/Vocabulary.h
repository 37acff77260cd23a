// The formats and sampler bits of the kernel IR. Stored programs hold these numbers, so they never
// change. Built-in libraries include this file, and have no standard headers.
#pragma once

namespace crosslane {

/// Which colours a texel's channels are, from the lowest address or the highest bits.
enum class ChannelOrder : unsigned char {
  R,
  A,
  RG,
  RA,
  RGB,
  RGBA,
  BGRA,
  ARGB,
  ABGR,
  Intensity, ///< One channel gives all four components.
  Luminance, ///< One channel gives red, green and blue.
  Depth,
  SRGBA,
  SBGRA,
};

enum class ChannelType : unsigned char {
  Unorm8,
  Unorm16,
  Snorm8,
  Snorm16,
  Uint8,
  Uint16,
  Uint32,
  Int8,
  Int16,
  Int32,
  Half,
  Float,
  // These pack all of a texel's channels into one word.
  Unorm565,
  Unorm555,
  Unorm101010,
  Unorm1010102,
};

/// What a coordinate outside the image means.
enum class AddressMode : unsigned char { ClampToEdge, Border, Repeat, MirroredRepeat };

constexpr unsigned samplerNormalised = 1;
constexpr unsigned samplerLinear = 2;
/// Each axis has four bits for its AddressMode.
constexpr unsigned addressModeShift(unsigned axis) { return 4 + 4 * axis; }

/// A sampler that treats all axes alike.
constexpr unsigned samplerBits(bool normalised, bool linear, AddressMode mode) {
  unsigned bits = (normalised ? samplerNormalised : 0) | (linear ? samplerLinear : 0);
  for (unsigned axis = 0; axis < 3; ++axis)
    bits |= static_cast<unsigned>(mode) << addressModeShift(axis);
  return bits;
}

} // namespace crosslane
