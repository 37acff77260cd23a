// Floating-point arithmetic on lanes of 2, 4 or 8 bytes, in the hardware's formats: no NaN, no
// subnormal, and a half with 6 bits of exponent. Constants are folded.
#pragma once

#include "backend/mncore/Integers.h"
#include "device/mncore/numbers/Numbers.h"

namespace crosslane::mncl {

struct FloatFormat {
  static FloatFormat of(unsigned width);

  [[nodiscard]] uint64_t encode(double value) const { return mncore::roundTo(precision, value); }
  [[nodiscard]] double decode(uint64_t bits) const { return mncore::valueOf(precision, bits); }

  [[nodiscard]] uint64_t topExponent() const { return (uint64_t{1} << exponentBits) - 1; }
  [[nodiscard]] int bias() const { return (1 << (exponentBits - 1)) - 1; }
  [[nodiscard]] uint64_t fractionMask() const { return (uint64_t{1} << fractionBits) - 1; }
  [[nodiscard]] uint64_t infinity() const { return topExponent() << fractionBits; }
  [[nodiscard]] uint64_t sign() const { return uint64_t{1} << (exponentBits + fractionBits); }

  mncore::Precision precision;
  unsigned exponentBits;
  unsigned fractionBits;
  /// How the precision starts an opcode.
  char letter;
};

Lanes floatsLike(const Lanes &x, double value);

Lanes negateFloats(const Lanes &x);
Lanes copySign(const Lanes &magnitude, const Lanes &sign);
Lanes isFloatAtLeast(const Lanes &x, const Lanes &y);
Lanes floorOf(const Lanes &x);
/// Per lane, `y` if the sign bit of `x` is clear, and else -0.
Lanes relu(const Lanes &x, const Lanes &y);

// The rest take no halves.
Lanes addFloats(const Lanes &x, const Lanes &y);
Lanes multiplyFloats(const Lanes &x, const Lanes &y);
Lanes multiplyAdd(const Lanes &x, const Lanes &y, const Lanes &z);
/// The hardware has neither of these, but estimates a reciprocal root.
Lanes divideFloats(const Lanes &x, const Lanes &y);
Lanes squareRoot(const Lanes &x);

} // namespace crosslane::mncl
