#pragma once

#include "device/tensix/Kernel.h"
#include "device/tensix/check/Stamp.h"
#include "device/tensix/compute/Rounding.h"
#include "device/tensix/compute/Tile.h"

namespace crosslane::tensix {

class Risc;

/// The register file of results. It has two sections, or with dst_full_sync_en one. MATH fills and
/// commits one while PACK packs and releases the other.
class Dst {
public:
  explicit Dst(const ComputeSettings &settings);

  void acquire(Risc &math);
  void commit(Risc &math);
  void wait(Risc &pack);
  void release(Risc &pack);

  /// `index` counts from the start of the RISC's section.
  Tile &forMath(Risc &math, uint32_t index);
  const Tile &forPack(Risc &pack, uint32_t index);
  /// Whether nothing has touched the tile since its section was released.
  [[nodiscard]] bool isCleared(uint32_t mathIndex) const;

  void noteReduction() { sectionAt(commits).hasReduction = true; }
  [[nodiscard]] bool packsReduction() { return sectionAt(releases).hasReduction; }

  /// 16-bit tiles take their kind of float from the last operand.
  Precision precision;

private:
  struct Section {
    Stamp committed;
    Stamp released;
    bool hasReduction = false;
  };

  Section &sectionAt(uint64_t turn) { return sections[turn % sectionCount]; }
  [[nodiscard]] uint32_t placeOf(uint64_t turn, uint32_t index) const;
  Tile &tileAt(Risc &risc, uint64_t turn, uint32_t index);
  void takeForMath(Risc &math);
  void takeForPackUnasked(Risc &pack);
  void reportIndex(Risc &risc, uint32_t index) const;

  const uint32_t tileCount;
  const uint32_t sectionCount;
  const uint32_t sectionTiles;
  uint64_t commits = 0;
  uint64_t releases = 0;
  bool mathHolds = false;
  bool packHolds = false;
  /// A bit for each tile. The others read as zeros.
  uint32_t definedTiles = 0;
  std::array<Section, 2> sections;
  std::array<Tile, 16> tiles;
};

} // namespace crosslane::tensix
