// What the vendor's manual leaves open, and how the model settles it. "Reported" means that others
// have published it as the behaviour of the vendor's emulator. docs/mncore-vsm.md has the same
// list.
#pragma once

#include <array>
#include <cstdint>

namespace crosslane::mncore::inferred {

/// Reported: opposite infinities add up to +inf, and a zero factor beats an infinite one.
constexpr bool isInfiniteSumNegative(bool hasPositiveInfinity) { return !hasPositiveInfinity; }
constexpr bool isProductInfinite(bool hasZero, bool hasInfinity) { return hasInfinity && !hasZero; }

/// Reported: `rsqrt` looks up five fraction bits by the exponent's lowest bit and the fraction's
/// top four. They are the true value's at the start of that interval, rounded down.
constexpr std::array<uint32_t, 32> reciprocalRootFractions = [] {
  std::array<uint32_t, 32> table{};
  for (uint32_t index = 0; index < table.size(); ++index) {
    const uint32_t limit = index < 16 ? 1 << 15 : 1 << 16;
    uint32_t root = 63;
    while (root * root * (16 + index % 16) > limit)
      --root;
    table[index] = root - 32;
  }
  return table;
}();

/// `ftoi` saturates below at the lowest integer, which is this much further from zero than the top.
constexpr unsigned negativeSaturationExcess = 1;

/// `lrelud` and `lreluo` leave an infinity as it is.
constexpr bool leakKeepsInfinity = true;

/// Reported: `msl`, `msr`, `dbfn`, `fbfn` and `gbfn` clear the bus's low long word, which the
/// manual has them pass on.
constexpr bool crossingPesClearsLowLongWord = true;

/// Reported: `hbfe` gives a zero an exponent of zeros, not the block's.
constexpr bool extendedZeroLosesExponent = true;

/// The products of extended halves are added exactly; the manual says only that they are rounded.
/// A block whose exponents differ is read with the largest.
constexpr auto blockExponent(auto soFar, auto next) { return soFar > next ? soFar : next; }

/// Reported: a matrix register has 16 rows, over which those of wider numbers are spread evenly.
constexpr unsigned storedMatrixRow(unsigned row, unsigned rows) { return row % rows * (16 / rows); }

/// Reported: `$mt` adds this word of T, the low half of its high long word, whatever the width.
constexpr unsigned addressWordOfT = 1;

/// Reported: a masked write of flags clears those that are masked out.
constexpr uint32_t maskedFlags(uint32_t flags, uint32_t mask) { return flags & mask; }

/// Reported: `$mreadf` is zero after a step that read no matrix, while `$lbf` keeps its value.
constexpr bool idleMatrixReadForwardsZero = true;

/// `l1bmd+K` sends MAB m what MAB m - K would have had, as in the manual's examples. Its pseudocode
/// has the other sign.
constexpr unsigned distributedFrom(unsigned mab, unsigned rotation) {
  return (mab - rotation) % 16;
}

/// What the reductions `and` and `or` give for true.
constexpr uint64_t logicalTrue = 1;

/// A public program gives `mvp` a bare `$lc`. It means this L2B of each group.
constexpr unsigned impliedL2b = 0;

/// An MV instruction has a slot of its own, so it does not help to wait out a hazard.
constexpr unsigned stepsOfMove = 0;

/// Public programs start an MV instruction right after the step that fills its L2BM, so the
/// manual's rule against that is no error. `withNops` still keeps it.
constexpr bool refusesEarlyMove = false;

/// `r` also narrows the singles of `fv...`, `fm...` and `gm...` to halves.
constexpr bool singlesCanNarrow = true;

/// `d get` shows a matrix register's row as four long words, under these names.
constexpr std::array matrixDumpTags = {"MRx", "MRy"};

/// For the checker: transfers from one kind of memory to another end in the order of their issue.
constexpr bool endInOrder(auto from, auto to, auto laterFrom, auto laterTo) {
  return from == laterFrom && to == laterTo;
}

} // namespace crosslane::mncore::inferred
