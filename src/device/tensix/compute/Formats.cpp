#include "device/tensix/compute/Formats.h"

#include "device/tensix/compute/Rounding.h"
#include "support/x86/Vectorised.h"

#include <cstring>
#include <limits>

namespace crosslane::tensix {
namespace {

using Family = Format::Family;

constexpr uint32_t biasGap = 127 - 15;

constexpr uint32_t same(uint32_t bits) { return bits; }
constexpr uint32_t fromTf32(uint32_t stored) { return truncated(stored, 10); }
constexpr uint32_t toTf32(uint32_t bits) { return roundedByPacker(bits, 10); }
constexpr uint32_t fromBfloat16(uint32_t stored) { return stored << 16; }
constexpr uint32_t toBfloat16(uint32_t bits) { return roundedByPacker(bits, 7) >> 16; }

constexpr uint32_t fromFloat16(uint32_t stored) {
  const uint32_t magnitude = stored & 0x7c00 ? ((stored & 0x7fff) << 13) + (biasGap << 23) : 0;
  return (stored & 0x8000) << 16 | magnitude;
}

constexpr uint32_t truncatedToFloat16(uint32_t bits) {
  const uint32_t magnitude = inFloat16Range(bits) & ~signBit;
  return magnitude ? (bits & signBit) >> 16 | (magnitude - (biasGap << 23)) >> 13 : 0;
}

constexpr uint32_t toFloat16(uint32_t bits) { return truncatedToFloat16(toTf32(bits)); }
constexpr uint32_t fromLf8(uint32_t stored) { return fromFloat16(stored << 8); }
constexpr uint32_t toLf8(uint32_t bits) { return truncatedToFloat16(bits) >> 8; }

/// Int8 is a sign and a magnitude.
constexpr uint32_t fromInt8(uint32_t stored) { return stored & 0x80 ? -(stored & 0x7f) : stored; }
constexpr uint32_t toInt8(uint32_t bits) {
  return bits & signBit ? 0x80 | std::min(-bits, 127U) : std::min(bits, 127U);
}
constexpr uint32_t toUInt8(uint32_t bits) { return std::clamp<int32_t>(bits, 0, 255); }

template <class Stored, auto convert>
void decodeValues(const std::byte *__restrict stored, uint32_t *__restrict tile) {
  for (size_t i = 0; i < tileValues; ++i) {
    Stored value;
    std::memcpy(&value, stored + i * sizeof value, sizeof value);
    tile[i] = convert(value);
  }
}

template <class Stored, auto convert>
void encodeValues(const uint32_t *__restrict tile, std::byte *__restrict stored, bool) {
  for (size_t i = 0; i < tileValues; ++i) {
    const Stored value = convert(tile[i]);
    std::memcpy(stored + i * sizeof value, &value, sizeof value);
  }
}

/// An exponent for each row of a face, then `width` bits for each value: a sign and a magnitude
/// with no hidden bit. The first value of a byte has its low bits.
template <unsigned width, Family family> struct Block {
  static constexpr size_t rows = tileValues / faceSide;
  static constexpr size_t perByte = 8 / width;
  static constexpr uint32_t sign = 1 << (width - 1);
  static constexpr uint32_t gap = family == Family::Exponent5 ? biasGap : 0;

  static uint32_t valueOf(uint32_t code, uint32_t exponent) {
    const bool isNegative = code & sign;
    const auto magnitude = static_cast<int32_t>(code & (sign - 1));
    if (magnitude == 0)
      return isNegative ? signBit | exponentBits : 0;
    const int32_t scale = exponent + gap - 127 - (width - 2);
    const int32_t bits = bitsOf(magnitude) + (scale << 23);
    return (isNegative ? signBit : 0) | (bits < 1 << 23 ? 0 : bits);
  }

  static void decode(const std::byte *__restrict stored, uint32_t *__restrict tile) {
    for (size_t row = 0; row < rows; ++row) {
      const std::byte *codes = stored + rows + row * faceSide / perByte;
      const auto exponent = static_cast<uint32_t>(stored[row]) & (gap ? 31 : 255);
      for (size_t i = 0; i < faceSide; ++i)
        tile[row * faceSide + i] =
            valueOf(static_cast<uint32_t>(codes[i / perByte]) >> i % perByte * width, exponent);
    }
  }

  static uint32_t shortened(uint32_t bits, bool isPrecise) {
    const uint32_t value = isPrecise ? flushed(bits) : roundedByPacker(bits, 6);
    return truncated(gap ? inFloat16Range(value) : value, 7);
  }

  /// It is rounded to 8 bits, and then truncated.
  static uint32_t codeOf(uint32_t bits, uint32_t sharedExponent) {
    const uint32_t exponent = bits >> 23 & 255;
    const uint32_t significand = exponent ? 128 | (bits >> 16 & 127) : 0;
    const uint32_t halves = significand >> std::min(sharedExponent - exponent, 8U);
    const uint32_t magnitude = std::min((halves + 1) >> 1, 127U) >> (8 - width);
    return magnitude && bits & signBit ? sign | magnitude : magnitude;
  }

  static void encode(const uint32_t *__restrict tile, std::byte *__restrict stored,
                     bool isPrecise) {
    for (size_t row = 0; row < rows; ++row) {
      std::array<uint32_t, faceSide> values;
      uint32_t exponent = gap;
      for (size_t i = 0; i < faceSide; ++i) {
        values[i] = shortened(tile[row * faceSide + i], isPrecise);
        exponent = std::max(exponent, values[i] >> 23 & 255);
      }
      stored[row] = static_cast<std::byte>(exponent - gap);
      for (size_t byte = 0; byte < faceSide / perByte; ++byte) {
        uint32_t codes = 0;
        for (size_t i = 0; i < perByte; ++i)
          codes |= codeOf(values[byte * perByte + i], exponent) << i * width;
        stored[rows + row * faceSide / perByte + byte] = static_cast<std::byte>(codes);
      }
    }
  }
};

template <auto decode, auto encode>
constexpr Format row(tt::DataFormat id, std::string_view name, Family family, unsigned bytes) {
  return {id,
          name,
          family,
          bytes,
          [](const std::byte *stored, Tile &tile) { vectorised<decode>(stored, tile.data()); },
          [](const Tile &tile, std::byte *stored, bool isPrecise) {
            vectorised<encode>(tile.data(), stored, isPrecise);
          }};
}

template <class Stored, auto from = same, auto to = same>
constexpr Format plain(tt::DataFormat id, std::string_view name, Family family) {
  return row<decodeValues<Stored, from>, encodeValues<Stored, to>>(id, name, family,
                                                                   sizeof(Stored));
}

template <unsigned width, Family family>
constexpr Format block(tt::DataFormat id, std::string_view name) {
  return row<Block<width, family>::decode, Block<width, family>::encode>(id, name, family, 0);
}

using enum tt::DataFormat;
using enum Format::Family;

constexpr Format formats[] = {
    plain<uint16_t, fromBfloat16, toBfloat16>(Float16_b, "Float16_b", Exponent8),
    plain<uint32_t>(Float32, "Float32", Exponent8),
    block<8, Exponent8>(Bfp8_b, "Bfp8_b"),
    block<4, Exponent8>(Bfp4_b, "Bfp4_b"),
    block<2, Exponent8>(Bfp2_b, "Bfp2_b"),
    plain<uint32_t, fromTf32, toTf32>(Tf32, "Tf32", Exponent8),
    plain<uint16_t, fromFloat16, toFloat16>(Float16, "Float16", Exponent5),
    plain<uint8_t, fromLf8, toLf8>(Lf8, "Lf8", Exponent5),
    block<8, Exponent5>(Bfp8, "Bfp8"),
    block<4, Exponent5>(Bfp4, "Bfp4"),
    block<2, Exponent5>(Bfp2, "Bfp2"),
    plain<uint32_t>(Int32, "Int32", Integer),
    plain<uint32_t>(UInt32, "UInt32", Integer),
    plain<uint16_t>(UInt16, "UInt16", Integer),
    plain<uint8_t, fromInt8, toInt8>(Int8, "Int8", Integer),
    plain<uint8_t, same, toUInt8>(UInt8, "UInt8", Integer),
    plain<uint32_t>(RawUInt32, "RawUInt32", Integer),
    plain<uint16_t>(RawUInt16, "RawUInt16", Integer),
    plain<uint8_t>(RawUInt8, "RawUInt8", Integer),
};

} // namespace

const Format *Format::find(tt::DataFormat id) {
  const Format *found = std::ranges::find(formats, id, &Format::id);
  return found == std::end(formats) ? nullptr : found;
}

float valueInTile(tt::DataFormat id, std::span<const std::byte> tile, unsigned index) {
  const Format *format = Format::find(id);
  if (!format || tile.size() < format->tileBytes() || index >= tileValues)
    return std::numeric_limits<float>::quiet_NaN();
  Tile values;
  format->decode(tile.data(), values);
  const uint32_t bits = values[index];
  if (!format->isInteger())
    return floatOf(bits);
  return id == Int32 || id == Int8 ? static_cast<float>(static_cast<int32_t>(bits))
                                   : static_cast<float>(bits);
}

} // namespace crosslane::tensix
