#pragma once

#include "differential/generator/Scope.h"

#include <span>

namespace crosslane::differential {

/// Assignments, stores, copies and calls.
std::span<const StatementForm> dataForms();
/// Branches, loops and jumps.
std::span<const StatementForm> controlForms();
/// Barriers, warp collectives, exchanges through memory and atomics.
std::span<const StatementForm> communicationForms();
/// Row walks, sums kept in memory, trees and sorting networks.
std::span<const StatementForm> idiomForms();

Node drawStatement(Scope &scope);

/// A few statements, fewer once the program has its fill.
Node drawBlock(Scope scope);

/// Makes the thread's result depend on the value, and on the order of such statements.
Node observe(Node value);

/// Puts a value on which a group at `level` agrees to use.
Node consume(const Scope &scope, Node value, Level level);

/// Declares a variable that is 0 until the statement that asked for it sets it.
std::string declareCounter(const Scope &scope, const Type &type);

/// What every helper function is passed from its caller, as parameters or as arguments.
inline constexpr const char *helperEnvironment = "in0, n, pitch, step, bias, scale";

} // namespace crosslane::differential
