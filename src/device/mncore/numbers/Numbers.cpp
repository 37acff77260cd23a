// One number at a time, in integers. The vector code falls back on this for what is rare.
#include "device/mncore/numbers/BlockFloats.h"

#include <cassert>
#include <cmath>

namespace crosslane::mncore {
namespace {

using Wide = unsigned __int128;

/// significand * 2^exponent, or an infinity.
struct Exact {
  bool isNegative = false;
  bool isInfinite = false;
  Wide significand = 0;
  int exponent = 0;

  [[nodiscard]] bool isZero() const { return !isInfinite && significand == 0; }
};

int topBitOf(Wide x) {
  const auto high = static_cast<uint64_t>(x >> 64);
  return high != 0 ? 127 - std::countl_zero(high) : 63 - std::countl_zero(static_cast<uint64_t>(x));
}

[[gnu::always_inline]] inline Exact decoded(Precision precision, uint64_t bits) {
  return withFormat(precision, [bits]<typename Format>(Format) {
    const auto exponent = static_cast<int>(Format::exponentOf(bits));
    return Exact{(bits & Format::sign) != 0, exponent == Format::topExponent,
                 exponent == 0 ? 0 : Format::hiddenBit | Format::fractionOf(bits),
                 exponent - Format::bias - static_cast<int>(Format::fractionBits)};
  });
}

[[gnu::always_inline]] inline uint64_t encoded(Precision precision, const Exact &x) {
  return withFormat(precision, [&x]<typename Format>(Format) -> uint64_t {
    const uint64_t sign = x.isNegative ? Format::sign : 0;
    if (x.isInfinite)
      return sign | Format::infinity;
    if (x.significand == 0)
      return 0;
    const int top = topBitOf(x.significand);
    const int excess = top - static_cast<int>(Format::fractionBits);
    const auto kept = static_cast<uint64_t>(excess > 0 ? shiftRounding<Wide>(x.significand, excess)
                                                       : x.significand << -excess);
    const int exponent = x.exponent + top + Format::bias + (kept == 2 * Format::hiddenBit);
    if (exponent <= 0)
      return 0;
    if (exponent >= static_cast<int>(Format::topExponent))
      return sign | Format::infinity;
    return sign | static_cast<uint64_t>(exponent) << Format::fractionBits |
           Format::fractionOf(kept);
  });
}

[[gnu::always_inline]] inline Wide multiplied(Precision precision, uint64_t a, uint64_t b) {
  const unsigned skipped = withFormat(precision, [](auto format) { return format.skippedBits; });
  const uint64_t lowBits = (uint64_t{1} << skipped) - 1;
  const uint64_t low = (a & lowBits) * (b & lowBits);
  return Wide{a} * b - low + (low == 0 ? 0 : uint64_t{1} << (2 * skipped - 2));
}

/// Bits that fall off the end leave a mark, which is all that one rounding needs of them.
[[gnu::always_inline]] inline Exact sumOf(Exact a, Exact b) {
  if (a.isInfinite && b.isInfinite)
    return {inferred::isInfiniteSumNegative(!a.isNegative || !b.isNegative), true};
  if (a.isInfinite || b.isZero())
    return a;
  if (b.isInfinite || a.isZero())
    return b;
  for (Exact *x : {&a, &b}) {
    const int room = 125 - topBitOf(x->significand);
    x->significand <<= room;
    x->exponent -= room;
  }
  if (std::pair(a.exponent, a.significand) < std::pair(b.exponent, b.significand))
    std::swap(a, b);
  const int distance = std::min(a.exponent - b.exponent, 127);
  const Wide kept = b.significand >> distance;
  const Wide aligned = kept | (kept << distance != b.significand);
  a.significand = a.isNegative == b.isNegative ? a.significand + aligned : a.significand - aligned;
  return a;
}

/// Each element is integers[i] * 2^exponent.
struct IntegerBlock {
  std::array<int64_t, blockSizeOf(Precision::Half)> integers{};
  int exponent = 0;
  bool isZero = false;
  bool isInfinite = false;
};

[[gnu::always_inline]] inline IntegerBlock decodedBlock(Precision precision,
                                                        std::span<const uint64_t> elements) {
  assert(elements.size() <= blockSizeOf(precision));
  return withFormat(precision, [&]<typename Format>(Format) {
    IntegerBlock block;
    const unsigned extension = precision == Precision::Half ? halfExtension : 0;
    const unsigned loss = precision == Precision::PseudoSingle ? pseudoSingleLoss : 0;
    typename Format::Lane common = 0;
    for (size_t i = 0; i < elements.size(); ++i) {
      const auto exponent = Format::exponentOf(elements[i]);
      common = inferred::blockExponent(common, exponent);
      const int64_t fraction = Format::fractionOf(elements[i]) >> loss << loss;
      const int64_t magnitude = exponent == 0 ? fraction : fraction << extension;
      block.integers[i] = elements[i] & Format::sign ? -magnitude : magnitude;
    }
    block.exponent = static_cast<int>(common) - Format::bias -
                     static_cast<int>(Format::fractionBits - 1 + extension);
    block.isZero = common == 0;
    block.isInfinite = common == Format::topExponent;
    return block;
  });
}

[[gnu::always_inline]] inline uint64_t exactDotAdd(Precision precision,
                                                   std::span<const uint64_t> row,
                                                   std::span<const uint64_t> x, uint64_t y,
                                                   Precision result) {
  const IntegerBlock a = decodedBlock(precision, row);
  const IntegerBlock b = decodedBlock(precision, x);
  const bool hasZero = a.isZero || b.isZero;
  Exact dot{.isInfinite = inferred::isProductInfinite(hasZero, a.isInfinite || b.isInfinite)};
  if (!hasZero && !dot.isInfinite) {
    __int128 total = 0;
    for (size_t i = 0; i < row.size(); ++i) {
      const __int128 product =
          multiplied(precision, std::abs(a.integers[i]), std::abs(b.integers[i]));
      total += (a.integers[i] < 0) == (b.integers[i] < 0) ? product : -product;
    }
    dot = {total < 0, false, static_cast<Wide>(total < 0 ? -total : total),
           a.exponent + b.exponent};
  }
  return encoded(result, sumOf(dot, decoded(accumulatorOf(precision), y)));
}

} // namespace

double valueOf(Precision precision, uint64_t bits) {
  return withFormat(precision, [bits]<typename Format>(Format) {
    return std::bit_cast<double>(widened<Format, DoubleFormat>(bits));
  });
}

uint64_t roundTo(Precision precision, double value) {
  return withFormat(precision, [value]<typename Format>(Format) -> uint64_t {
    return narrowed<DoubleFormat, Format>(std::bit_cast<uint64_t>(value));
  });
}

uint64_t multiplyAdd(Precision precision, uint64_t x, uint64_t y, uint64_t z, Precision result) {
  const Exact a = decoded(precision, x);
  const Exact b = decoded(precision, y);
  const Exact product{
      a.isNegative != b.isNegative,
      inferred::isProductInfinite(a.isZero() || b.isZero(), a.isInfinite || b.isInfinite),
      multiplied(precision, a.significand, b.significand), a.exponent + b.exponent};
  return encoded(result, sumOf(product, decoded(accumulatorOf(precision), z)));
}

void toBlockFloats(Precision precision, std::span<uint64_t> block, BlockOptions options) {
  assert(block.size() <= blockSizeOf(precision));
  withBlockFormat(precision, [&]<typename Format, size_t Size>(BlockFormat<Format, Size>) {
    Blocks<Format, Size, 1> elements{};
    for (size_t i = 0; i < block.size(); ++i)
      elements[i][0] = block[i];
    convertBlocks<Format>(elements, options);
    for (size_t i = 0; i < block.size(); ++i)
      block[i] = elements[i][0];
  });
}

void fromBlockFloats(Precision precision, std::span<const uint64_t> block,
                     std::span<double> values) {
  const IntegerBlock integers = decodedBlock(precision, block);
  for (size_t i = 0; i < block.size(); ++i) {
    const double magnitude = integers.isInfinite ? HUGE_VAL
                             : integers.isZero
                                 ? 0
                                 : std::ldexp(std::abs(integers.integers[i]), integers.exponent);
    values[i] = decoded(precision, block[i]).isNegative ? -magnitude : magnitude;
  }
}

uint64_t dotAdd(Precision precision, std::span<const uint64_t> row, std::span<const uint64_t> x,
                uint64_t y, Precision result) {
  // The board has no faster way to multiply matrices of doubles, so they get a copy of their own.
  if (constexpr size_t size = blockSizeOf(Precision::Double);
      precision == Precision::Double && row.size() == size)
    return exactDotAdd(Precision::Double, row.first<size>(), x.first<size>(), y, result);
  return exactDotAdd(precision, row, x, y, result);
}

} // namespace crosslane::mncore
