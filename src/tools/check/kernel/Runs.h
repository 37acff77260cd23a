#pragma once

#include "tools/check/kernel/Event.h"

namespace crosslane::check {

/// The lanes of an access, cut into runs whose bytes follow one another.
class Runs {
public:
  Runs(Event::Operand addresses, Lanes lanes, size_t bytes) : lanes(lanes) {
    if (const Lanes neighbours = lanes & (lanes << 1); neighbours != 0 && addresses.laneBits != 0)
      compare(addresses.values, neighbours, bytes);
  }

  /// Of lanes that read one place, a history would keep only the first and the last.
  [[nodiscard]] Runs withoutRepeats() const {
    Runs fewer = *this;
    fewer.lanes &= ~(repeating & (repeating >> 1));
    return fewer;
  }

  /// Gives each run's first lane and its length.
  [[gnu::always_inline]] void forEach(auto visit) const {
    forEachLane(lanes & ~following, [&](unsigned first) {
      visit(first, 1U + std::countr_one(following >> 1 >> first));
    });
  }

  /// Whether runs are long enough to be worth treating as wholes.
  [[nodiscard]] bool areLong() const { return (following & following >> 1 & following >> 2) != 0; }
  [[nodiscard]] Lanes all() const { return lanes; }

private:
  void compare(const uint64_t *addresses, Lanes neighbours, size_t bytes);

  Lanes lanes;
  /// Those whose address comes after that of the lane before, and those whose is the same.
  Lanes following = 0;
  Lanes repeating = 0;
};

} // namespace crosslane::check
