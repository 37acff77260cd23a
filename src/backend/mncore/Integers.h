// Integer arithmetic on lanes of 2, 4 or 8 bytes. The ALU cannot multiply or divide, so those are
// loops of shifts. Constants are folded.
#pragma once

#include "backend/mncore/Lanes.h"

namespace crosslane::mncl {

enum class Sign : uint8_t { Signed, Unsigned };

Lanes operator+(const Lanes &x, const Lanes &y);
Lanes operator-(const Lanes &x, const Lanes &y);
Lanes operator*(const Lanes &x, const Lanes &y);
inline Lanes operator+(const Lanes &x, uint64_t y) { return x + x.like(y); }
inline Lanes operator-(const Lanes &x, uint64_t y) { return x - x.like(y); }

Lanes operator<<(const Lanes &x, const Lanes &count);
Lanes shiftRight(const Lanes &x, const Lanes &count, Sign sign);
inline Lanes operator<<(const Lanes &x, unsigned count) { return x << x.like(count); }
/// It shifts zeros in.
inline Lanes operator>>(const Lanes &x, unsigned count) {
  return shiftRight(x, x.like(count), Sign::Unsigned);
}

struct Division {
  Lanes quotient;
  Lanes remainder;
};

/// Rejects a divisor that is the constant 0.
Division divide(const Lanes &x, const Lanes &y, Sign sign);

Lanes absolute(const Lanes &x);

/// These give masks.
Lanes isEqual(const Lanes &x, const Lanes &y);
Lanes isAtLeast(const Lanes &x, const Lanes &y, Sign sign);
Lanes isNegative(const Lanes &x);

/// Truncates or extends. Lanes of any size up to 8 bytes will do.
Lanes resize(const Lanes &x, unsigned width, Sign sign);

} // namespace crosslane::mncl
