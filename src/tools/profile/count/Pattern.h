// NVIDIA's rules for what one request of a warp costs.
#pragma once

#include "compiler/WatchAbi.h"
#include "tools/profile/count/Tally.h"

#include <span>

namespace crosslane::profile {

/// A small set that is emptied in no time.
class SeenSet {
public:
  void clear() { ++epoch; }
  bool insert(uint64_t value) {
    for (auto slot = static_cast<uint8_t>((value * 0x9e3779b97f4a7c15) >> 56);; ++slot) {
      if (epochs[slot] != epoch) {
        epochs[slot] = epoch;
        values[slot] = value;
        return true;
      }
      if (values[slot] == value)
        return false;
    }
  }

private:
  uint64_t epoch = 1;
  std::array<uint64_t, 256> epochs{};
  std::array<uint64_t, 256> values{};
};

/// Where the lanes of a request point, as offsets from the first. A site mostly repeats one, so
/// what follows from it is worked out once.
class Pattern {
public:
  struct Run {
    int64_t start;
    int64_t end;
  };
  struct Banks {
    uint32_t wavefronts = 0;
    uint32_t ideal = 0;
  };

  /// One address stands for all lanes.
  void update(std::span<const uint64_t> addresses, uint64_t lanes, uint32_t bytes, SeenSet &seen);

  /// Visits each 32-byte sector that the request touches, once.
  void forEachSector(uint64_t base, SeenSet &seen, auto visit) const {
    seen.clear();
    uint64_t last = 0;
    for (const Run &run : std::span(runs.data(), runCount))
      for (uint64_t sector = (base + run.start) / sectorBytes;
           sector <= (base + run.end - 1) / sectorBytes; last = sector++)
        if (sector != last && (isAscending || seen.insert(sector)))
          visit(sector);
  }

  [[nodiscard]] uint32_t idealSectors() const {
    return ((distinctAddresses * bytes) + sectorBytes - 1) / sectorBytes;
  }
  /// `base` is the first lane's offset in shared memory.
  Banks banks(uint64_t base, SeenSet &seen);

  uint32_t distinctAddresses = 0;
  uint64_t lanes = 0;
  std::array<int64_t, watch::mostLanes> offsets{};

private:
  [[nodiscard]] bool matches(std::span<const uint64_t> addresses) const;
  [[nodiscard]] bool isPaired(unsigned distance) const;

  uint32_t bytes = 0;
  /// All ones for the lanes that are on.
  std::array<uint64_t, watch::mostLanes> isOn{};
  std::array<Run, watch::mostLanes> runs{};
  size_t runCount = 0;
  bool isAscending = true;
  /// For a base with this remainder.
  std::array<Banks, bankBytes> knownBanks{};
};

/// Least recently used lines go first.
class CacheModel {
public:
  explicit CacheModel(const CountSettings &shape);

  void clear() { epoch += uint64_t{1} << 48; }
  bool misses(uint64_t sector) {
    const uint64_t line = sector >> sectorBits;
    uint64_t moved = line + epoch;
    if (std::exchange(newest, moved) == moved)
      return false;
    for (uint64_t &way : std::span(&tags[(line & setMask) * ways], ways)) {
      std::swap(way, moved);
      if (moved == newest)
        return false;
    }
    return true;
  }

private:
  unsigned sectorBits;
  size_t ways;
  uint64_t setMask;
  std::vector<uint64_t> tags;
  uint64_t epoch = 0;
  uint64_t newest = 0;
};

} // namespace crosslane::profile
