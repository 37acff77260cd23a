#include "api/tt/Mistakes.h"

#include <bit>
#include <cmath>
#include <crosslane/tt/host/tiles.h>
#include <cstring>

namespace crosslane::metalium {
namespace {

using namespace tt::constants;

/// The values of a face's row lie together in every layout, and share an exponent in a block
/// format.
constexpr uint32_t run = FACE_WIDTH;
constexpr uint32_t runsInTile = TILE_HW / run;

size_t indexOf(TensorLayoutType layout, size_t row, size_t column, size_t columns) {
  if (layout == TensorLayoutType::LIN_ROW_MAJOR)
    return row * columns + column;
  const size_t tile = (row / TILE_HEIGHT * (columns / TILE_WIDTH) + column / TILE_WIDTH) * TILE_HW;
  row %= TILE_HEIGHT;
  column %= TILE_WIDTH;
  if (layout == TensorLayoutType::TILED_SWIZZLED)
    return tile + row * TILE_WIDTH + column;
  const size_t face = row / FACE_HEIGHT * 2 + column / FACE_WIDTH;
  return tile + face * FACE_HW + row % FACE_HEIGHT * FACE_WIDTH + column % FACE_WIDTH;
}

/// Where the values of a packed tile's run are among the tile's floats.
size_t startOfRun(size_t number, bool isRowMajor) {
  const size_t face = number / FACE_HEIGHT;
  return isRowMajor
             ? (face / 2 * FACE_HEIGHT + number % FACE_HEIGHT) * TILE_WIDTH + face % 2 * FACE_WIDTH
             : number * run;
}

/// An exponent byte for each run, then a sign and a magnitude for each value, low bits first.
struct BlockFormat {
  [[nodiscard]] size_t tileBytes() const { return runsInTile + TILE_HW * bits / 8; }
  [[nodiscard]] int bias() const { return hasShortExponent ? 15 : 127; }
  [[nodiscard]] unsigned signBit() const { return 1U << (bits - 1); }
  /// The power of two that a magnitude of 1 stands for.
  [[nodiscard]] int unitOf(int exponent) const {
    return exponent - bias() - static_cast<int>(bits - 2);
  }

  [[nodiscard]] int exponentOf(float value) const {
    const int own = static_cast<int>(std::bit_cast<uint32_t>(value) >> 23 & 0xff);
    return std::clamp(own - 127 + bias(), 0, 2 * bias() + 1);
  }

  [[nodiscard]] unsigned encode(float value, int exponent) const {
    if (value == 0 || std::fpclassify(value) == FP_SUBNORMAL)
      return 0;
    const double scaled = std::nearbyint(std::ldexp(double{std::fabs(value)}, -unitOf(exponent)));
    const auto magnitude = static_cast<unsigned>(std::fmin(scaled, signBit() - 1));
    return magnitude != 0 && std::signbit(value) ? magnitude | signBit() : magnitude;
  }

  [[nodiscard]] float decode(unsigned code, int exponent) const {
    const float size = std::ldexp(static_cast<float>(code & (signBit() - 1)), unitOf(exponent));
    return (code & signBit()) != 0 ? -size : size;
  }

  unsigned bits;
  bool hasShortExponent;
};

} // namespace

void rearrange(std::span<const std::byte> from, void *to, size_t valueBytes, PhysicalSize size,
               TensorLayoutType fromLayout, TensorLayoutType toLayout) {
  const auto [rows, columns] = size;
  const size_t count = from.size() / valueBytes;
  if (rows == 0 || columns == 0 || rows % TILE_HEIGHT != 0 || columns % TILE_WIDTH != 0)
    reject("a matrix of {}x{} is not made of whole 32x32 tiles", rows, columns);
  if (count % (size_t{rows} * columns) != 0)
    reject("{} values are not a whole number of matrices of {}x{}", count, rows, columns);
  // Matrices in a row are laid out as one tall matrix is.
  for (size_t row = 0; row < count / columns; ++row)
    for (size_t column = 0; column < columns; column += run)
      std::memcpy(static_cast<std::byte *>(to) +
                      indexOf(toLayout, row, column, columns) * valueBytes,
                  &from[indexOf(fromLayout, row, column, columns) * valueBytes], run * valueBytes);
}

std::vector<uint32_t> packBlocks(std::span<const float> values, unsigned bits, bool isRowMajor,
                                 bool hasShortExponent) {
  if (values.size() % TILE_HW != 0)
    reject("{} values are not a whole number of tiles", values.size());
  const BlockFormat format{bits, hasShortExponent};
  std::vector<uint32_t> words(values.size() / TILE_HW * format.tileBytes() / sizeof(uint32_t));
  for (size_t all = 0; all < values.size() / run; ++all) {
    const size_t tile = all / runsInTile;
    const size_t number = all % runsInTile;
    uint8_t *bytes = reinterpret_cast<uint8_t *>(words.data()) + tile * format.tileBytes();
    const auto block = values.subspan(tile * TILE_HW + startOfRun(number, isRowMajor), run);
    for (const float value : block)
      bytes[number] = std::max<int>(bytes[number], format.exponentOf(value));
    for (size_t at = 0, bit = number * run * bits; at < run; ++at, bit += bits)
      bytes[runsInTile + bit / 8] |= format.encode(block[at], bytes[number]) << bit % 8;
  }
  return words;
}

std::vector<float> unpackBlocks(std::span<const uint32_t> tiles, unsigned bits, bool isRowMajor,
                                bool hasShortExponent) {
  const BlockFormat format{bits, hasShortExponent};
  if (tiles.size_bytes() % format.tileBytes() != 0)
    reject("{} B are not a whole number of tiles of {} B", tiles.size_bytes(), format.tileBytes());
  std::vector<float> values(tiles.size_bytes() / format.tileBytes() * TILE_HW);
  for (size_t all = 0; all < values.size() / run; ++all) {
    const size_t tile = all / runsInTile;
    const size_t number = all % runsInTile;
    const auto *bytes = reinterpret_cast<const uint8_t *>(tiles.data()) + tile * format.tileBytes();
    float *block = &values[tile * TILE_HW + startOfRun(number, isRowMajor)];
    for (size_t at = 0, bit = number * run * bits; at < run; ++at, bit += bits)
      block[at] = format.decode(bytes[runsInTile + bit / 8] >> bit % 8, bytes[number]);
  }
  return values;
}

} // namespace crosslane::metalium

uint32_t tt::datum_size(DataFormat format) {
  const uint32_t bytes = tile_size(format);
  if (bytes == 0 || bytes % constants::TILE_HW != 0)
    crosslane::metalium::reject("a value of DataFormat::{} has no size in bytes", format);
  return bytes / constants::TILE_HW;
}
