// The words that the debug statements name.
#pragma once

#include "device/mncore/run/Machine.h"

namespace crosslane::mncore {

/// How many levels of the tree tell the range's memories apart: 1 for groups, 5 for PEs.
unsigned levelsOf(const DebugRange &range);

/// The chosen units of that level, numbered through the board.
std::vector<unsigned> unitsOf(const Selection &selection, unsigned levels);
/// "n0c1b2"
std::string nameOfUnit(unsigned unit, unsigned levels);

/// One of the range's `count` items in one of its memories.
struct DebugItem {
  const DebugRange &range;
  unsigned unit;
  uint32_t index;

  /// As a dump shows it.
  [[nodiscard]] uint32_t address() const;
  /// Not for masks or matrices.
  [[nodiscard]] Word peek(const Machine &machine, unsigned word) const;
  void poke(Machine &machine, unsigned word, Word value) const;
};

void runSet(const DebugSet &set, Machine &machine);

/// The one word or long word of every chosen PE.
DebugRange rangeOf(const Print &print, const PeOperand &operand);

/// The chosen PEs whose condition holds.
std::vector<unsigned> speakersOf(const Print &print, const Machine &machine);

} // namespace crosslane::mncore
