#include "device/tensix/compute/Unpacker.h"

#include "device/tensix/compute/Rounding.h"
#include "device/tensix/core/Core.h"
#include "support/x86/Vectorised.h"

#include <cstring>

namespace crosslane::tensix {
namespace {

void truncateAll(Tile *tile, unsigned mantissa) {
  for (uint32_t &bits : *tile)
    bits = truncated(bits, mantissa);
}

} // namespace

void Unpacker::unpack(Risc &risc, uint32_t bufferA, uint32_t tileA, uint32_t bufferB,
                      uint32_t tileB) {
  Operands &operands = sources.beginFilling(risc);
  if (bufferB != engine::noBuffer)
    operands.format = &read(risc, srcB, bufferB, tileB, operands.b);
  if (bufferA != engine::noBuffer || bufferB == engine::noBuffer)
    operands.format = &read(risc, srcA, bufferA, tileA, operands.a);
  sources.endFilling(risc);
}

void Unpacker::unpackRows(Risc &risc, uint32_t bufferIndex, uint32_t tile, uint32_t width) {
  Operands &operands = sources.beginFilling(risc);
  const CircularBuffer &buffer = risc.core.buffer(risc, bufferIndex);
  const Format &format = srcA.rowFormatOf(risc, buffer);
  const uint64_t bandBytes = uint64_t{width} * format.tileBytes();
  const uint32_t band =
      addressInBuffer(risc, buffer, buffer.front.address, tile / width * bandBytes, bandBytes);
  std::array<std::byte, sizeof(Tile)> stored;
  forEachHalfRow(format, tile % width, width, [&](size_t inRows, size_t inTile, size_t bytes) {
    std::memcpy(&stored[inTile], risc.readL1(band + inRows, bytes).data(), bytes);
  });
  format.decode(stored.data(), operands.a);
  shorten(buffer, operands.a);
  operands.format = &format;
  sources.endFilling(risc);
}

const Format &Unpacker::read(Risc &risc, const Converter &converter, uint32_t bufferIndex,
                             uint32_t index, Tile &tile) const {
  const CircularBuffer &buffer = risc.core.buffer(risc, bufferIndex);
  const Format &format = converter.formatOf(risc, buffer);
  const uint32_t bytes = format.tileBytes();
  const uint32_t address = addressInBuffer(risc, buffer, buffer.front.address,
                                           uint64_t{index} * buffer.pageBytes, bytes);
  format.decode(risc.readL1(address, bytes).data(), tile);
  shorten(buffer, tile);
  return format;
}

/// SrcA and SrcB are too narrow for Float32.
void Unpacker::shorten(const CircularBuffer &buffer, Tile &tile) const {
  const bool goesToDst = settings.hasFloat32Dst && settings.unpacksToDst >> buffer.index & 1;
  if (buffer.format == tt::DataFormat::Float32 && !goesToDst)
    vectorised<truncateAll>(&tile, settings.hasFloat32Dst ? 10U : 7U);
}

} // namespace crosslane::tensix
