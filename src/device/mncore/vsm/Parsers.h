// A parser for each kind of statement and expression. They throw BadStatement.
#pragma once

#include "device/mncore/vsm/Context.h"

namespace crosslane::mncore {

using Action = decltype(Statement::action);

/// PE expressions joined by `;`, as a Step or an Idle.
Action parseStep(std::string_view statement, Context &context);
/// `mask`
StandingMask parseStandingMask(std::string_view statement);
/// Nothing for `mvnop`.
std::optional<Move> parseMove(std::string_view statement, Context &context);
/// These follow the `d`, or the `r`.
Action parseDebug(Cursor statement, const Context &context);
DebugSet parseDramImage(Cursor statement);
/// This follows `d printf`.
Print parsePrint(Cursor statement, const Context &context);
/// `n0c0b0m0p0`, or any of its parts.
Selection parseSelection(Cursor &cursor);

/// Each adds an expression to the step, or returns false if the opcode is not of its unit.
bool parseAlu(Cursor opcode, Cursor operands, Context &context, Step &step);
bool parseMau(Cursor opcode, Cursor operands, Context &context, Step &step);
bool parseL1bm(Cursor opcode, Cursor operands, Context &context, Step &step);
bool parseL2bm(Cursor opcode, Cursor operands, Context &context, Step &step);

/// Gives the step its one expression of a kind.
template <typename Expression>
Expression &claim(std::optional<Expression> &slot, std::string_view kind) {
  if (slot)
    refuse("a step can have only one {}", kind);
  return slot.emplace();
}

} // namespace crosslane::mncore
