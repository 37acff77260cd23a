#pragma once

#include "device/tensix/compute/Converter.h"
#include "device/tensix/compute/Dst.h"

namespace crosslane::tensix {

/// Brings tiles from DST to L1.
class Packer {
public:
  Packer(const ComputeSettings &settings, Dst &dst) : settings(settings), dst(dst) {}

  /// What a full init puts back.
  struct Options {
    uint32_t relu = 0;
    bool accumulates = false;
    engine::Reduction mask = engine::Reduction::None;
    const Site *maskSite = nullptr;
    /// Null unless it is set to write rows.
    const Site *untilizeSite = nullptr;
  };

  /// `page` counts from the buffer's back.
  void pack(Risc &risc, uint32_t index, CircularBuffer &buffer, uint32_t page);
  /// Writes one tile of a row-major matrix that starts at `firstPage` and is `width` tiles wide.
  void packRows(Risc &risc, uint32_t index, CircularBuffer &buffer, uint32_t firstPage,
                uint32_t tile, uint32_t width);
  void checkUntilizing(Risc &risc, bool isWanted) const;

  Converter converter{engine::Port::Packer};
  Options options;

private:
  void encode(Risc &risc, const Tile &tile, const Format &format, std::byte *stored) const;
  void checkMask(Risc &risc) const;

  const ComputeSettings &settings;
  Dst &dst;
};

} // namespace crosslane::tensix
