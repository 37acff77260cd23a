// Images and samplers, as an API describes them to a kernel.
#pragma once

#include "sampling/Vocabulary.h"

#include <array>
#include <cstddef>
#include <cstdint>

namespace crosslane {

struct ImageFormat {
  ChannelOrder order = ChannelOrder::RGBA;
  ChannelType type = ChannelType::Unorm8;

  bool operator==(const ImageFormat &) const = default;
};

/// How a channel's bits stand for a number.
enum class Encoding : uint32_t { Float, Half, Normalised, Srgb, Integer };

/// Where a component of a colour lies in a texel of up to 64 bits. All is 0 for a component that
/// the format lacks.
struct Field {
  uint32_t shift = 0;
  uint32_t mask = 0;
  /// The field's highest bit, if it is signed.
  uint32_t signBit = 0;
  /// The mask, or 0 where another component is the one that is stored in this field.
  uint32_t storeMask = 0;
  /// The value that stands for 1 in a normalised field.
  float greatest = 0;
  /// Their sum is 1 / greatest. The first is a power of two, so multiplying by each and adding
  /// rounds as well as dividing does, and is much quicker.
  float coarseStep = 0;
  float fineStep = 0;
};

/// A format as numbers, so that one short routine decodes them all. It holds no pointer and no
/// padding, so its bytes can be part of a cache key.
struct TexelLayout {
  /// 1, 2, 4, 8 or 16. A texel of 16 bytes is four words: red, green, blue and alpha.
  uint32_t bytes = 0;
  Encoding encoding = Encoding::Float;
  /// Red, green, blue and alpha.
  std::array<Field, 4> fields{};
  /// 1 if the format has no alpha, which then reads as 1.
  uint32_t opaque = 0;

  bool isSigned() const { return (fields[0].signBit | fields[3].signBit) != 0; }
};

/// The linear value of each of sRGB's 256 codes.
const float *srgbToLinear();

/// What a kernel's image argument points to. It must not change while a kernel uses it.
struct ImageDescriptor {
  /// Aligned, like the pitches, to a texel or to 4 bytes, whichever is less.
  std::byte *data = nullptr;
  /// Width, height and depth in texels; 1 along an axis that the image lacks.
  std::array<uint32_t, 3> extent{1, 1, 1};
  /// 1 unless the image is an array.
  uint32_t layers = 1;
  uint64_t rowPitch = 0;
  /// The bytes between the slices of a volume, or between the layers of any array.
  uint64_t slicePitch = 0;
  ImageFormat format;
  /// layoutOf(format).
  TexelLayout layout;
  const float *linearValues = srgbToLinear();
};

/// Whether the order and the type go together. The functions below take only such formats.
bool isSupported(ImageFormat format);

TexelLayout layoutOf(ImageFormat format);

inline size_t bytesPerTexel(ImageFormat format) { return layoutOf(format).bytes; }

/// A texel of the given colour, in the first bytesPerTexel(format) bytes. The colour is red, green,
/// blue and alpha, in 32 bits each: integers for an integer type, else floats. Of a depth only the
/// first is read.
std::array<std::byte, 16> encodeTexel(ImageFormat format, const void *colour);

} // namespace crosslane
