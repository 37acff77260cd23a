// How tiles are stored in L1.
#pragma once

#include "device/tensix/compute/Tile.h"

#include <crosslane/tt/vocabulary.h>
#include <span>
#include <string_view>

namespace crosslane::tensix {

struct Format {
  /// By the bits of its exponent.
  enum class Family : uint8_t { Exponent8, Exponent5, Integer };

  tt::DataFormat id;
  std::string_view name;
  Family family;
  /// 0 for a block format.
  unsigned valueBytes;
  /// Exact.
  void (*decode)(const std::byte *stored, Tile &tile);
  /// As the packer. Unless it `isPrecise`, it rounds twice on the way to a block format.
  void (*encode)(const Tile &tile, std::byte *stored, bool isPrecise);

  /// Null for one that is not supported.
  static const Format *find(tt::DataFormat id);

  [[nodiscard]] uint32_t tileBytes() const { return tt::tile_size(id); }
  [[nodiscard]] bool isInteger() const { return family == Family::Integer; }
};

/// `index` counts in stored order, face by face. NaN if there is no such value or format.
float valueInTile(tt::DataFormat format, std::span<const std::byte> tile, unsigned index);

} // namespace crosslane::tensix
