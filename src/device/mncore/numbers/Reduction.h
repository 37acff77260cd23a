// The arithmetic of the networks that reduce data on its way up.
#pragma once

#include "device/mncore/Shape.h"
#include "device/mncore/numbers/Numbers.h"

namespace crosslane::mncore {

enum class Reducer : uint8_t { FloatAdd, Max, Min, IntegerAdd, BitAnd, BitOr, And, Or };

struct Reduction {
  Reducer reducer = Reducer::FloatAdd;
  /// For integers, that of the float of their width.
  Precision precision = Precision::Double;
  /// Singles become halves, and each long word's two are in its high word.
  bool narrows = false;
};

constexpr size_t longestReduction = 128;

/// One stage: each element of `result` comes from the same element of every term. The result is
/// apart from the terms, and of at most longestReduction long words.
void reduce(Reduction reduction, std::span<const LongWord *const> terms,
            std::span<LongWord> result);

} // namespace crosslane::mncore
