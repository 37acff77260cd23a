// Expressions have no side effects and no undefined behaviour, whatever their operands hold.
#pragma once

#include "differential/generator/Scope.h"

namespace crosslane::differential {

/// The threads of a group at `level` agree on its value.
Node expression(const Scope &scope, const Type &type, Level level, unsigned depth = 2);

inline Node condition(const Scope &scope, Level level) {
  return expression(scope, boolType, level, 1);
}

/// One of the program's types, but not bool.
inline const Type &drawType(const Scope &scope) { return *scope.random().pick(scope.plan.types); }

Level drawLevel(Random &random, Level most = Level::Thread);

/// Integer arithmetic on a thread's coordinates alone, in which a compiler may see how lanes
/// relate.
Node indexArithmetic(const Scope &scope, const Type &type, unsigned depth = 3);

/// A value below the bound.
Node indexBelow(const Scope &scope, uint32_t bound, Level level);

inline Node elementOf(const Scope &scope, const Array &array, Level level = Level::Thread) {
  return fixed(array.access, {indexBelow(scope, array.length, level)});
}

/// The value as it may be stored: engines need not agree on the bits of a NaN.
Node storable(const Type &type, Node value);

} // namespace crosslane::differential
