#pragma once

#include "runtime/DeviceTraits.h"
#include "tools/check/memory/Memory.h"

namespace crosslane::check {

struct Vocabulary;

/// What an operation has read, or written, of a region that the host may use directly.
struct Footprint {
  std::shared_ptr<Region> region;
  bool writes;
  uintptr_t begin;
  uintptr_t end;
};

/// A launch, a copy or a fill.
struct Operation {
  [[nodiscard]] bool isLaunch() const { return table != nullptr; }

  void addToFootprint(Region &region, uintptr_t address, size_t bytes, bool writes) {
    for (Footprint &footprint : footprints) {
      if (footprint.region.get() == &region && footprint.writes == writes) {
        footprint.begin = std::min(footprint.begin, address);
        footprint.end = std::max(footprint.end, address + bytes);
        return;
      }
    }
    footprints.push_back({region.shared_from_this(), writes, address, address + bytes});
  }

  Precedence::Step step{};
  Precedence after;
  /// Whether no later operation has joined its chain.
  bool endsChain = true;
  const HostStack *stack = nullptr;
  const Vocabulary *words = nullptr;

  // Of a launch.
  const watch::Table *table = nullptr;
  std::string kernel;
  findings::SourcePlace definition;
  Dimensions grid{};
  Dimensions block{};
  Dimensions lastBlock{};
  /// It has signalled through memory, so the host may know more of it than events tell.
  bool hasSignalledHost = false;

  /// 0 until it starts.
  uint64_t firstTick = 0;
  /// All accesses before this tick belong to operations that it comes after.
  uint64_t orderedBelow = 0;
  bool hasEnded = false;
  /// The host has seen it end, so nothing can race with it any more.
  bool isRetired = false;
  std::vector<Footprint> footprints;
};

} // namespace crosslane::check
