#include "backend/mncore/Integers.h"

#include <llvm/Support/MathExtras.h>

#include <bit>

namespace crosslane::mncl {
namespace {

std::string opcode(const char *name, const Lanes &x, Sign sign = Sign::Signed) {
  assert(x.width == 2 || x.width == 4 || x.width == 8);
  return std::string(sign == Sign::Unsigned ? "u" : "") + "sil"[x.width / 4] + name;
}

/// Adds and subtracts shifted copies, so that a run of ones costs two.
Lanes multiplyByConstant(const Lanes &x, uint64_t factor) {
  Lanes sum = x.like(0);
  for (unsigned bit = 0; bit < x.bits() && factor != 0; ++bit, factor >>= 1) {
    if ((factor & 3) == 3) {
      sum = sum - (x << bit);
      ++factor;
    } else if ((factor & 1) != 0) {
      sum = sum + (x << bit);
    }
  }
  return sum;
}

/// How many of the low bits may be set in any lane.
unsigned significantBits(const Lanes &x) {
  unsigned bytes = 0;
  for (size_t at = 0; at < x.bytes.size(); ++at)
    if (x.bytes[at] != Byte::of(0))
      bytes = std::max<unsigned>(bytes, at % x.width + 1);
  return 8 * bytes;
}

Division divideUnsigned(const Lanes &x, const Lanes &y) {
  if (const auto divisor = y.uniform(); divisor && std::has_single_bit(*divisor))
    return {x >> std::countr_zero(*divisor), x & (*divisor - 1)};
  Division result{x.like(0), x};
  for (unsigned bit = significantBits(x); bit-- > 0;) {
    // Shifting the remainder down cannot overflow, as shifting the divisor up could.
    const Lanes fits = isAtLeast(result.remainder >> bit, y, Sign::Unsigned);
    result.remainder = result.remainder - ((y << bit) & fits);
    result.quotient = result.quotient | (fits & uint64_t{1} << bit);
  }
  return result;
}

Lanes negateWhere(const Lanes &mask, const Lanes &x) { return (x ^ mask) - mask; }

} // namespace

Lanes operator+(const Lanes &x, const Lanes &y) {
  if (auto folded = fold({&x, &y}, [&](size_t lane) { return x.at(lane) + y.at(lane); }))
    return *folded;
  if (x.uniform() == 0)
    return y;
  return y.uniform() == 0 ? x : applyAlu(opcode("add", x), {&x, &y});
}

Lanes operator-(const Lanes &x, const Lanes &y) {
  if (auto folded = fold({&x, &y}, [&](size_t lane) { return x.at(lane) - y.at(lane); }))
    return *folded;
  return y.uniform() == 0 ? x : applyAlu(opcode("sub", x), {&x, &y});
}

Lanes operator*(const Lanes &x, const Lanes &y) {
  if (auto folded = fold({&x, &y}, [&](size_t lane) { return x.at(lane) * y.at(lane); }))
    return *folded;
  if (const auto factor = y.uniform())
    return multiplyByConstant(x, *factor);
  if (x.uniform() || significantBits(x) < significantBits(y))
    return x.uniform() ? multiplyByConstant(y, x.at(0)) : y * x;
  Lanes sum = x.like(0);
  for (unsigned bit = 0; bit < significantBits(y); ++bit)
    sum = sum + ((x << bit) & isNegative(y << (y.bits() - 1 - bit)));
  return sum;
}

Lanes operator<<(const Lanes &x, const Lanes &count) {
  const auto shift = [&](size_t lane) {
    return count.at(lane) < x.bits() ? x.at(lane) << count.at(lane) : 0;
  };
  if (auto folded = fold({&x, &count}, shift))
    return *folded;
  return count.uniform() == 0 ? x : applyAlu(opcode("lsl", x), {&x, &count});
}

Lanes shiftRight(const Lanes &x, const Lanes &count, Sign sign) {
  const auto shift = [&](size_t lane) -> uint64_t {
    if (sign == Sign::Signed)
      return x.signedAt(lane) >> std::min<uint64_t>(count.at(lane), 63);
    return count.at(lane) < x.bits() ? x.at(lane) >> count.at(lane) : 0;
  };
  if (auto folded = fold({&x, &count}, shift))
    return *folded;
  return count.uniform() == 0 ? x : applyAlu(opcode("lsr", x, sign), {&x, &count});
}

Division divide(const Lanes &x, const Lanes &y, Sign sign) {
  for (size_t lane = 0; y.isConstant() && lane < y.count(); ++lane)
    if (y.at(lane) == 0)
      throw Rejection{"this divides an integer by zero"};
  if (sign == Sign::Signed) {
    const auto [quotient, remainder] = divide(absolute(x), absolute(y), Sign::Unsigned);
    return {negateWhere(isNegative(x) ^ isNegative(y), quotient),
            negateWhere(isNegative(x), remainder)};
  }
  if (auto quotient = fold({&x, &y}, [&](size_t lane) { return x.at(lane) / y.at(lane); }))
    return {*quotient, x - *quotient * y};
  return divideUnsigned(x, y);
}

Lanes absolute(const Lanes &x) { return negateWhere(isNegative(x), x); }

Lanes isEqual(const Lanes &x, const Lanes &y) {
  const auto compare = [&](size_t lane) { return x.at(lane) == y.at(lane) ? UINT64_MAX : 0; };
  if (auto folded = fold({&x, &y}, compare))
    return *folded;
  return flagOf(opcode("xor", x), x, y);
}

Lanes isAtLeast(const Lanes &x, const Lanes &y, Sign sign) {
  const auto compare = [&](size_t lane) {
    const bool holds =
        sign == Sign::Signed ? x.signedAt(lane) >= y.signedAt(lane) : x.at(lane) >= y.at(lane);
    return holds ? UINT64_MAX : 0;
  };
  if (auto folded = fold({&x, &y}, compare))
    return *folded;
  return flagOf(opcode("max", x, sign), x, y);
}

Lanes isNegative(const Lanes &x) {
  if (significantBits(x) < x.bits())
    return x.like(0);
  return shiftRight(x, x.like(x.bits() - 1), Sign::Signed);
}

Lanes resize(const Lanes &x, unsigned width, Sign sign) {
  const bool copiesSign = width > x.width && sign == Sign::Signed;
  if (copiesSign && (width & (width - 1)) != 0)
    return resize(resize(x, std::bit_ceil(width), sign), width, sign);
  // To copy its sign, a lane goes to the top of the new one and is shifted down.
  const unsigned first = copiesSign ? width - x.width : 0;
  Lanes result{x.graph, width, Bytes(x.count() * width, Byte::of(0))};
  for (size_t lane = 0; lane < x.count(); ++lane)
    std::copy_n(&x.bytes[lane * x.width], std::min(width, x.width),
                &result.bytes[lane * width + first]);
  return copiesSign ? shiftRight(result, result.like(8 * first), sign) : result;
}

} // namespace crosslane::mncl
