#pragma once

#include "device/mncore/Board.h"
#include "device/mncore/numbers/Numbers.h"
#include "device/mncore/vsm/Assembler.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <random>

namespace crosslane::mncore {

using LongWords = std::vector<LongWord>;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

/// One L1B, and not the first.
constexpr std::string_view someL1b = "n2c1b5";
constexpr std::string_view somePe = "n2c1b5m9p2";

/// A board that is driven through the debug statements.
class Rig : public testing::Test {
protected:
  /// Adds the nops that the text needs, and returns its dump and what it prints.
  std::string run(std::string_view text, Launch launch = {});

  /// `place` is an operand with its units.
  void set(std::string_view place, const LongWords &values);
  /// Unit after unit.
  LongWords get(std::string_view place, size_t count);

  /// Each PE of someL1b in turn has an equal share of the values.
  void setPes(std::string_view operand, const LongWords &values);
  LongWords getPes(std::string_view operand, size_t countEach);

  LongWords randomBits(size_t count);
  /// Mostly of like size, with zeros, infinities, extremes and short fractions among them.
  uint64_t awkwardFloat(Precision precision);
  /// Long words full of them.
  LongWords awkwardFloats(Precision precision, size_t count);

  Board board;
  std::mt19937_64 random{7}; // NOLINT(bugprone-random-generator-seed): failures must repeat.
};

/// The message, or nothing if the text assembles.
std::string errorOf(std::string_view text, const AssemblyOptions &options = {});

/// Counted from the high end of the first long word.
uint64_t elementOf(std::span<const LongWord> longWords, unsigned bits, size_t index);

char letterOf(Precision precision);
unsigned fractionBitsOf(Precision precision);

} // namespace crosslane::mncore
