// What counting notes of a launch, and what the command reads back.
#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <vector>

namespace crosslane::profile {

constexpr uint32_t sectorBytes = 32;
constexpr uint32_t bankCount = 32;
constexpr uint32_t bankBytes = 4;

struct CountSettings {
  /// A launch with more threads is sampled; 0 counts them all.
  uint64_t sampleThreads = uint64_t{1} << 20;
  uint32_t cacheBytes = 128 << 10;
  uint32_t cacheWays = 4;
  uint32_t lineBytes = 128;
};

namespace figure {
enum Index : uint8_t {
  /// How often a warp came here, the lanes that it had on, and those that it has at all.
  Passes,
  Lanes,
  WarpLanes,
  /// The lanes that were off, where those that were on were not just the warp's first.
  DivergedLanes,
  GlobalRequests,
  GlobalBytes,
  Sectors,
  IdealSectors,
  CacheMisses,
  SharedRequests,
  SharedBytes,
  Wavefronts,
  IdealWavefronts,
  Collisions,
  Count
};
} // namespace figure

/// One request, to draw and to give advice by.
struct Example {
  bool isShared = false;
  /// Its sectors or wavefronts beyond the ideal, plus its collisions.
  uint32_t waste = 0;
  /// Of each lane, or -1: from shared memory's start, or from a multiple of 128 below them all.
  std::vector<int64_t> offsets;
};

struct Tally {
  std::array<uint64_t, figure::Count> figures{};
  /// The first of the most wasteful.
  Example example;
};

struct CountedLaunch {
  /// The kernel's spans::Topic.
  uint32_t topic = 0;
  /// The number that an earlier note gave its watch::Table; 0 if it could not be counted.
  uint32_t table = 0;
  std::string dialect;
  uint32_t warpSize = 0;
  uint32_t blockThreads = 0;
  uint64_t threads = 0;
  uint64_t blocks = 0;
  uint64_t countedBlocks = 0;
  /// By site.
  std::vector<Tally> tallies;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CountSettings, sampleThreads, cacheBytes, cacheWays, lineBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Example, isShared, waste, offsets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, figures, example)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CountedLaunch, topic, table, dialect, warpSize, blockThreads,
                                   threads, blocks, countedBlocks, tallies)

} // namespace crosslane::profile
