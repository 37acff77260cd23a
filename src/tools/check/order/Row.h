#pragma once

#include "tools/check/order/Bounds.h"

#include <array>

namespace crosslane::check {

/// Plain accesses to whole words that follow one another in an AccessHistory.
struct Row {
  /// Does with vector instructions what the history does for a word whose earlier accesses need no
  /// examining and leave room. It gives a bit for each other word.
  [[nodiscard]] uint64_t add(const Bounds &bounds) const;

  std::array<Record *, 3> planes{};
  unsigned planeCount;
  uint64_t words;
  /// Word i is that of this thread plus `i >> threadShift`.
  Record first;
  uint64_t threadShift;
};

} // namespace crosslane::check
