// The first operand of crosslane.hint. Stored programs hold these numbers.
#pragma once

namespace crosslane {

enum class Hint : unsigned {
  /// If the value is not 0, the thread's next atomic or fence need only be seen in its block.
  BlockScope = 1,
  /// Every thread of the block must reach the next barrier, which orders only these HintedSpaces.
  BarrierSpaces = 2,
  /// Every thread of the block must give this hint, with this value.
  Agree = 3,
  /// Until CopyEnd, the accesses are those of a copy that the block makes as a whole, at any time
  /// before its event, the value, is awaited.
  CopyStart = 4,
  CopyEnd = 5,
  Await = 6,
};

enum HintedSpaces : unsigned { HintedShared = 1, HintedGlobal = 2 };

} // namespace crosslane
