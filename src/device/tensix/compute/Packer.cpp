#include "device/tensix/compute/Packer.h"

#include "device/tensix/compute/TileArithmetic.h"
#include "device/tensix/core/Core.h"
#include "support/x86/Vectorised.h"

#include <cstring>
#include <fmt/format.h>

namespace crosslane::tensix {
namespace {

using engine::Reduction;
using findings::kind::apiMisuse;

enum class Relu : uint8_t { None, AtZero, FromThreshold, UpToThreshold };

float thresholdOf(uint32_t setting, const Format &format) {
  const uint32_t bits = setting >> 16;
  return floatOf(format.family == Format::Family::Exponent5 ? (bits << 13) + ((127 - 15) << 23)
                                                            : bits << 16);
}

// Floats that are not negative are ordered as their bits are, so this serves integers too.
void rectify(Tile *tile, Relu relu, float threshold) {
  const int32_t lowest = relu == Relu::FromThreshold ? bitsOf(threshold) : 0;
  const int32_t highest = relu == Relu::UpToThreshold ? bitsOf(threshold) : INT32_MAX;
  for (uint32_t &bits : *tile) {
    const auto value = static_cast<int32_t>(bits);
    bits = value <= lowest ? 0 : std::min(value, highest);
  }
}

void keepResults(Tile &tile, Reduction reduction) {
  const Tile whole = tile;
  tile.fill(0);
  for (unsigned i = 0; i < resultCount(reduction); ++i)
    tile[indexOfResult(reduction, i)] = whole[indexOfResult(reduction, i)];
}

void addTo(Tile *sum, const Tile *term, bool areIntegers) {
  for (size_t i = 0; i < tileValues; ++i) {
    const uint32_t left = (*sum)[i];
    const uint32_t right = (*term)[i];
    (*sum)[i] = areIntegers ? left + right : bitsOf(floatOf(left) + floatOf(right));
  }
}

void accumulate(Risc &risc, Tile &tile, const Format &format, const std::byte *stored) {
  if (format.valueBytes == 0)
    risc.fail({apiMisuse, fmt::format("the packer cannot accumulate in {}", format.name),
               "keep partial sums in Float16_b or Float32"});
  // The tile is converted first, and then added in L1.
  std::array<std::byte, sizeof(Tile)> converted;
  format.encode(tile, converted.data(), true);
  format.decode(converted.data(), tile);
  Tile old;
  format.decode(stored, old);
  vectorised<addTo>(&tile, &old, format.isInteger());
}

} // namespace

void Packer::pack(Risc &risc, uint32_t index, CircularBuffer &buffer, uint32_t page) {
  const Tile &tile = dst.forPack(risc, index);
  const Format &format = converter.formatOf(risc, buffer);
  const uint32_t bytes = format.tileBytes();
  const uint32_t address =
      addressInBuffer(risc, buffer, buffer.back.address, uint64_t{page} * buffer.pageBytes, bytes);
  encode(risc, tile, format, risc.writeL1(address, bytes).data());
}

void Packer::packRows(Risc &risc, uint32_t index, CircularBuffer &buffer, uint32_t firstPage,
                      uint32_t tile, uint32_t width) {
  const Tile &values = dst.forPack(risc, index);
  const Format &format = converter.rowFormatOf(risc, buffer);
  const uint64_t bandBytes = uint64_t{width} * format.tileBytes();
  const uint32_t band =
      addressInBuffer(risc, buffer, buffer.back.address,
                      uint64_t{firstPage} * buffer.pageBytes + tile / width * bandBytes, bandBytes);
  std::array<std::byte, sizeof(Tile)> stored;
  if (options.accumulates)
    forEachHalfRow(format, tile % width, width, [&](size_t inRows, size_t inTile, size_t bytes) {
      std::memcpy(&stored[inTile], risc.readL1(band + inRows, bytes).data(), bytes);
    });
  encode(risc, values, format, stored.data());
  forEachHalfRow(format, tile % width, width, [&](size_t inRows, size_t inTile, size_t bytes) {
    std::memcpy(risc.writeL1(band + inRows, bytes).data(), &stored[inTile], bytes);
  });
}

void Packer::encode(Risc &risc, const Tile &tile, const Format &format, std::byte *stored) const {
  const auto relu = static_cast<Relu>(options.relu & 3);
  if (relu == Relu::None && options.mask == Reduction::None && !options.accumulates)
    return format.encode(tile, stored, settings.packsBfp8Precisely);
  Tile changed = tile;
  if (options.mask != Reduction::None) {
    checkMask(risc);
    keepResults(changed, options.mask);
  }
  if (relu != Relu::None)
    vectorised<rectify>(&changed, relu, thresholdOf(options.relu, format));
  if (options.accumulates)
    accumulate(risc, changed, format, stored);
  format.encode(changed, stored, settings.packsBfp8Precisely);
}

void Packer::checkMask(Risc &risc) const {
  if (!dst.packsReduction())
    risc.report([&] {
      return Mistake{.kind = apiMisuse,
                     .message = "stale init: the packer is still set up for a reduction, and "
                                "writes zeros for most of the tile",
                     .hint = "call reduce_uninit, or reduce_revert_delta, after the reduction",
                     .notes = {risc.did("set up", *options.maskSite)}};
    });
}

void Packer::checkUntilizing(Risc &risc, bool isWanted) const {
  if (isWanted && !options.untilizeSite)
    risc.report([] {
      return Mistake{apiMisuse, "stale init: the packer is set up to write tiles, not rows",
                     "call pack_untilize_init or pack_untilize_dest_init first"};
    });
  if (!isWanted && options.untilizeSite)
    risc.report([&] {
      return Mistake{.kind = apiMisuse,
                     .message = "stale init: the packer is still set up to write rows",
                     .hint = "call pack_untilize_uninit first",
                     .notes = {risc.did("set up", *options.untilizeSite)}};
    });
}

} // namespace crosslane::tensix
