// The float formats as types, with conversions that have no branches, so that loops vectorise.
#pragma once

#include "device/mncore/numbers/Numbers.h"

#include <algorithm>
#include <bit>
#include <type_traits>

namespace crosslane::mncore {

/// `Lane` holds the bits at its low end.
template <typename LaneType, unsigned ExponentBits, unsigned FractionBits, unsigned SkippedBits>
struct FloatFormat {
  using Lane = LaneType;
  using Signed = std::make_signed_t<Lane>;

  static constexpr unsigned fractionBits = FractionBits;
  static constexpr unsigned bits = 1 + ExponentBits + FractionBits;
  /// The multiplier leaves out the product of this many low bits of its two factors.
  static constexpr unsigned skippedBits = SkippedBits;
  static constexpr int bias = (1 << (ExponentBits - 1)) - 1;
  static constexpr Lane topExponent = (1 << ExponentBits) - 1;
  static constexpr Lane sign = Lane{1} << (bits - 1);
  static constexpr Lane hiddenBit = Lane{1} << FractionBits;
  static constexpr Lane infinity = topExponent << FractionBits;
  static constexpr Lane one = Lane{bias} << FractionBits;

  static constexpr Lane exponentOf(Lane x) { return (x >> FractionBits) & topExponent; }
  static constexpr Lane fractionOf(Lane x) { return x & (hiddenBit - 1); }
  static constexpr Lane magnitudeOf(Lane x) { return x & (sign - 1); }
  /// Orders all patterns as signs and magnitudes, with -0 below +0.
  static constexpr Signed rankOf(Lane x) { return x & sign ? ~magnitudeOf(x) : x; }
  static constexpr Lane withoutNegativeZero(Lane x) { return x == sign ? 0 : x; }
};

using HalfFormat = FloatFormat<uint32_t, 6, 9, 0>;
using SingleFormat = FloatFormat<uint32_t, 8, 23, 5>;
using DoubleFormat = FloatFormat<uint64_t, 11, 52, 16>;

/// The fraction bits that pseudo-single drops.
constexpr unsigned pseudoSingleLoss = 5;
/// How far an extended half's exponent is below its block's.
constexpr unsigned halfExtension = 6;

/// Calls `visit` with a value of the precision's format type.
[[gnu::always_inline]] inline auto withFormat(Precision precision, auto visit) {
  return precision == Precision::Double ? visit(DoubleFormat{})
         : precision == Precision::Half ? visit(HalfFormat{})
                                        : visit(SingleFormat{});
}

/// To nearest even. The value's top bit must be clear, and the count below its width.
template <typename Lane> [[gnu::always_inline]] constexpr Lane shiftRounding(Lane x, Lane count) {
  const Lane half = Lane{1} << count >> 1;
  return count == 0 ? x : (x + half - 1 + ((x >> count) & 1)) >> count;
}

template <typename From, typename To>
[[gnu::always_inline]] constexpr To::Lane widened(typename From::Lane x) {
  using Lane = To::Lane;
  const Lane exponent = From::exponentOf(x);
  const Lane finite = (Lane{From::magnitudeOf(x)} << (To::fractionBits - From::fractionBits)) +
                      (static_cast<Lane>(To::bias - From::bias) << To::fractionBits);
  const Lane magnitude = exponent == 0 ? 0 : exponent == From::topExponent ? To::infinity : finite;
  return Lane{x & From::sign} << (To::bits - From::bits) | magnitude;
}

/// It keeps the sign of a zero.
template <typename From, typename To>
[[gnu::always_inline]] constexpr To::Lane narrowed(typename From::Lane x) {
  using Signed = From::Signed;
  const Signed rounded = shiftRounding<typename From::Lane>(From::magnitudeOf(x),
                                                            From::fractionBits - To::fractionBits);
  const Signed rebased = rounded - (Signed{From::bias - To::bias} << To::fractionBits);
  const Signed magnitude =
      rebased < Signed{To::hiddenBit} ? 0 : std::min(rebased, Signed{To::infinity});
  return (x & From::sign) >> (From::bits - To::bits) | magnitude;
}

} // namespace crosslane::mncore
