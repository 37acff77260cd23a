#pragma once

#include "device/tensix/check/Stamp.h"

#include <array>
#include <cstdint>
#include <vector>

namespace crosslane::tensix {

/// A moment of one actor: a RISC, or one of the streams of transfers that a RISC has on a NoC.
struct Epoch {
  /// The five RISCs, then for two of them, on two NoCs, the three of Stream.
  static constexpr uint32_t actorsOfCore = 5 + (2 * 2 * 3);

  /// By its place in the chip's grid.
  uint32_t core = 0;
  uint32_t actor = 0;
  uint32_t time = 0;
};

/// A vector clock. Most ordering is within a core, so copies share what they know of the others.
struct Clock {
  using Times = std::array<uint32_t, Epoch::actorsOfCore>;

  [[nodiscard]] bool covers(Epoch epoch) const {
    if (epoch.core == core)
      return own[epoch.actor] >= epoch.time;
    return others && epoch.core < others->size() &&
           (*others)[epoch.core][epoch.actor] >= epoch.time;
  }

  void join(const Clock &other);

  uint32_t core = 0;
  Times own{};
  /// By core. Its entry for this one may be behind.
  std::shared_ptr<const std::vector<Times>> others;
};

} // namespace crosslane::tensix
