#pragma once

#include "tools/check/order/Record.h"

namespace crosslane::check {

/// What is known, from their ticks within the era, of the accesses before the one at hand.
struct Bounds {
  /// A quick test, which may give false.
  [[nodiscard]] bool isPlainlyOrdered(Record earlier, Record access) const {
    const uint64_t tick = earlier.tick();
    return tick < orderedBelow ||
           (tick >= ownFrom && (tick < barrier || earlier.isInThreadOrderWith(access)));
  }

  /// As Timeline::era.
  uint64_t era;
  /// Below this nothing can race any more. It is not 0.
  uint64_t deadBelow;
  uint64_t orderedBelow;
  /// The block's own accesses, and those of them that a barrier has ordered.
  uint64_t ownFrom;
  uint64_t barrier;
};

} // namespace crosslane::check
