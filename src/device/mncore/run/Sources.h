// What a unit gets from an operand, once `-`, `e` and `r` have had their way.
#pragma once

#include "device/mncore/run/Machine.h"

namespace crosslane::mncore {

/// A source as numbers of the precision that its unit expects. It owns whatever its view needs.
class Source {
public:
  /// Zeros.
  Source() {} // NOLINT(modernize-use-equals-default): that would clear the buses.
  Source(const Source &) = delete;
  Source &operator=(const Source &) = delete;

  void read(const L1b &l1b, const PeOperand &operand, Precision expected);
  void readConstant(Store constant, unsigned l1bIndex, Precision expected);
  /// The high long word's four halves become four singles.
  void widenHalves();
  /// All but two PEs of each MAB get zeros.
  void keepPair(unsigned firstPe);

  View view = zeroView;

private:
  /// Replaces the view by what `change` makes of it.
  void apply(auto change);

  std::array<Bus, 2> buses;
  unsigned freeBus = 0;
};

/// Each word of the bus holds a half at its low end. They move up, side by side.
void packHalves(Bus &bus);

} // namespace crosslane::mncore
