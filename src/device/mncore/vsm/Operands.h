// Each of these reads what it names, and leaves the cursor after it.
#pragma once

#include "device/mncore/vsm/Context.h"

namespace crosslane::mncore {

/// Which of `-`, `e`, `r` and the special operands a source may have.
struct SourceRules {
  bool allowsNegation = false;
  Conversion conversion = Conversion::None;
  bool isFirstOfAlu = false;
};

/// From the next word.
PeOperand parseSource(Cursor &expression, const Context &context, SourceRules rules);

/// The expression's remaining words become the unit's results.
void parseDestinations(Cursor &expression, const Context &context, Unit unit, Step &step);

/// The end of an opcode, which may be a mask that zeroes the unit's result.
void parseFlush(Cursor &opcode, Unit unit, Step &step);

/// Nothing, `l` or `ll`, in words.
uint8_t parseWidth(Cursor &operand);

/// The address of an operand whose `$lb`, `$lc`, `$p` or `$d` has been read.
FarOperand parseFarAddress(Cursor &operand, Context &context, Space space, unsigned alignment = 1);

Reduction parseReduction(Cursor &opcode);

/// One of `d`, `f`, `g` and `h`, if it is next.
std::optional<Precision> takeFloatPrecision(Cursor &opcode);
/// One of `l`, `i` and `s`.
std::optional<Precision> takeIntegerPrecision(Cursor &opcode);

} // namespace crosslane::mncore
