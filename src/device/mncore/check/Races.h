// MV instructions run beside the steps, until a `wait` for their tag.
#pragma once

#include "device/mncore/check/Findings.h"

#include <deque>

namespace crosslane::mncore {

/// Addresses of one kind of memory, in some of its units.
struct Extent {
  Space space;
  /// A bit for each.
  uint8_t units;
  bool isWrite;
  uint32_t begin;
  uint32_t end;

  auto operator<=>(const Extent &) const = default;
};

class Footprint {
public:
  /// The address wraps.
  void add(Space space, uint8_t units, bool isWrite, int64_t address, size_t longWords);
  /// Joins the extents that touch.
  void compact();

  std::vector<Extent> extents;
};

class Races {
public:
  void use(const Footprint &footprint, uint32_t site, const Reporter &reporter) const;
  void start(const Move &move, Footprint footprint, uint32_t site, const Reporter &reporter);
  void wait(uint8_t tag);
  void waitForAll() { underWay.clear(); }

private:
  struct Transfer {
    Space from;
    Space to;
    uint8_t tag;
    uint32_t site;
    Footprint footprint;

    [[nodiscard]] bool endsBefore(const Transfer &later) const;
    void check(const Footprint &later, uint32_t laterSite, const Reporter &reporter) const;
  };

  std::deque<Transfer> underWay;
};

} // namespace crosslane::mncore
