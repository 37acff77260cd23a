#pragma once

#include "device/tensix/compute/Formats.h"

#include <crosslane/tt/compute_calls.h>

namespace crosslane::tensix {

class CircularBuffer;
class Risc;
struct Site;

/// The data format that an unpacker or the packer is set to. A card converts by it whatever the
/// buffer holds. We convert by the buffer's own format, and report where the two differ.
class Converter {
public:
  explicit Converter(engine::Port port) : port(port) {}

  /// Does nothing if `old` is a buffer of the same format.
  void configure(Risc &risc, uint32_t buffer, uint32_t old);
  [[nodiscard]] bool isSet() const { return site != nullptr; }

  /// Fails if the format is not supported.
  const Format &formatOf(Risc &risc, const CircularBuffer &buffer) const;
  /// Also fails for a block format, which has no rows.
  const Format &rowFormatOf(Risc &risc, const CircularBuffer &buffer) const;

private:
  void reportStale(Risc &risc, const CircularBuffer &buffer) const;

  const engine::Port port;
  tt::DataFormat format = tt::DataFormat::Invalid;
  /// The buffer that it was last set for, and where.
  uint32_t setFor = engine::noBuffer;
  const Site *site = nullptr;
};

/// The L1 address of `bytes` bytes at `offset` from one of the buffer's ends. The hardware does not
/// wrap there, so it reports if they leave the buffer.
uint32_t addressInBuffer(Risc &risc, const CircularBuffer &buffer, uint32_t end, uint64_t offset,
                         uint64_t bytes);

/// Calls `copy(offset in the rows, offset in the tile, bytes)` for each half row of the tile in the
/// given column of a matrix that is `width` tiles wide.
void forEachHalfRow(const Format &format, size_t column, size_t width, const auto &copy) {
  const size_t bytes = format.valueBytes;
  for (unsigned row = 0; row < tileSide; ++row)
    for (unsigned start = 0; start < tileSide; start += faceSide)
      copy(((row * width + column) * tileSide + start) * bytes, indexInTile(row, start) * bytes,
           faceSide * bytes);
}

} // namespace crosslane::tensix
