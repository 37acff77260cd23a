// The plain functions against the manual's own steps, done in integers of any length.
#include "Rig.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace crosslane::mncore {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;
using enum Precision;
using Numbers = Rig;

/// An Integer counts units of 2^-scale.
constexpr int scale = 2200;

struct Fields {
  Fields(Precision precision, uint64_t bits)
      : length(fractionBitsOf(precision)), top((1 << (bitsOf(precision) - 1 - length)) - 1),
        sign(bits >> (bitsOf(precision) - 1) == 0 ? 1 : -1), exponent((bits >> length) & top),
        fraction(bits & ((uint64_t{1} << length) - 1)) {}

  [[nodiscard]] uint64_t significand() const {
    return exponent == 0 ? 0 : fraction | uint64_t{1} << length;
  }
  /// Of the last place.
  [[nodiscard]] int power() const { return exponent - top / 2 - length; }
  [[nodiscard]] Integer value() const {
    return sign * (Integer(significand()) << (scale + power()));
  }

  int length;
  int top;
  int sign;
  int exponent;
  uint64_t fraction;
};

Integer shiftedToEven(const Integer &x, int count) {
  const Integer kept = x >> count;
  const Integer twiceTheRest = (x - (kept << count)) * 2;
  const Integer unit = Integer(1) << count;
  return kept + (twiceTheRest > unit || (twiceTheRest == unit && kept % 2 == 1) ? 1 : 0);
}

uint64_t rounded(Precision precision, const Integer &value) {
  if (value == 0)
    return 0;
  const Fields format(precision, 0);
  const int dropped = static_cast<int>(msb(abs(value))) - format.length;
  const Integer kept = shiftedToEven(abs(value), std::max(dropped, 0));
  const int exponent = static_cast<int>(msb(kept)) + dropped - scale + format.top / 2;
  if (exponent <= 0)
    return 0;
  const uint64_t fraction =
      exponent >= format.top ? 0 : static_cast<uint64_t>(kept) % (uint64_t{1} << format.length);
  return uint64_t{value < 0} << (bitsOf(precision) - 1) |
         static_cast<uint64_t>(std::min(exponent, format.top)) << format.length | fraction;
}

Integer boardProduct(Precision precision, uint64_t a, uint64_t b) {
  const int skipped = precision == Double ? 16 : precision == Single ? 5 : 0;
  const uint64_t lowA = a % (1 << skipped);
  const uint64_t lowB = b % (1 << skipped);
  const Integer rest = Integer(a - lowA) * b + Integer(lowA) * (b - lowB);
  return lowA * lowB == 0 ? rest : rest + (Integer(1) << (2 * skipped - 2));
}

bool isInfinite(Precision precision, uint64_t bits) { return std::isinf(valueOf(precision, bits)); }

TEST_F(Numbers, HalvesHaveSixBitsOfExponentAndNoSubnormals) {
  EXPECT_EQ(toHalf(1), 0x3e00);
  EXPECT_EQ(toHalf(-1.5), 0xbf00);
  EXPECT_EQ(toHalf(1 + 0x1p-10F), 0x3e00);
  EXPECT_EQ(toHalf(1 + 0x3p-10F), 0x3e02);
  EXPECT_EQ(toHalf(0x1p-30F), 0x0200);
  EXPECT_EQ(toHalf(0x1p-31F), 0);
  EXPECT_EQ(toHalf(0x1.ffcp31F), 0x7e00);
  EXPECT_EQ(fromHalf(0x0123), 0);
  EXPECT_EQ(fromHalf(0xfe01), -HUGE_VALF);
  for (unsigned bits = 0x0200; bits <= 0x7e00; ++bits)
    ASSERT_EQ(toHalf(fromHalf(bits)), bits);
}

TEST_F(Numbers, TheMultiplierSkipsItsLowestBits) {
  const uint64_t factor = roundTo(Single, 0x1p20 + 1);
  EXPECT_EQ(valueOf(Single, multiplyAdd(Single, factor, factor, roundTo(Single, -0x1p40), Single)),
            0x1p21 + 4);
}

TEST_F(Numbers, InfinitiesNeverGiveANaN) {
  constexpr uint64_t infinity = 0x7f800000;
  constexpr uint64_t minusOne = 0xbf800000;
  EXPECT_EQ(multiplyAdd(Single, infinity, 0, minusOne, Single), minusOne);
  EXPECT_EQ(multiplyAdd(Single, infinity, minusOne, infinity, Single), infinity);
  EXPECT_EQ(multiplyAdd(Single, infinity + 5, minusOne, 0, Single), 0xff800000);
  EXPECT_EQ(alignedSum(Single, LongWords{0xff800000, minusOne}, Single), 0xff800000);
  EXPECT_EQ(alignedSum(Single, LongWords{0xff800000, infinity}, Single), infinity);
}

TEST_F(Numbers, MultiplyAddRoundsOnce) {
  for (const auto &[precision, result] : {std::pair(Double, Double),
                                          {Double, Single},
                                          {Single, Single},
                                          {Half, Single},
                                          {Half, Half}})
    for (int trial = 0; trial < 1500; ++trial) {
      const Precision wide = accumulatorOf(precision);
      const uint64_t x = awkwardFloat(precision);
      const uint64_t y = awkwardFloat(precision);
      const uint64_t z = trial % 3 == 0
                             ? roundTo(wide, -valueOf(precision, x) * valueOf(precision, y))
                             : awkwardFloat(wide);
      if (isInfinite(precision, x) || isInfinite(precision, y) || isInfinite(wide, z))
        continue;
      const Fields a(precision, x);
      const Fields b(precision, y);
      const Integer product = boardProduct(precision, a.significand(), b.significand())
                              << (scale + a.power() + b.power());
      ASSERT_EQ(multiplyAdd(precision, x, y, z, result),
                rounded(result, a.sign * b.sign * product + Fields(wide, z).value()))
          << fmt::format("{}: {:x} * {:x} + {:x}", letterOf(precision), x, y, z);
    }
}

TEST_F(Numbers, ReductionsAlignTheirTermsWithThreeGuardBits) {
  for (const auto &[precision, result] :
       {std::pair(Double, Double), {Single, Single}, {Single, Half}, {Half, Half}})
    for (int trial = 0; trial < 600; ++trial) {
      LongWords terms(1 + trial % 8);
      std::ranges::generate(terms, [&] { return awkwardFloat(precision); });
      if (std::ranges::any_of(terms, [&](uint64_t term) { return isInfinite(precision, term); }))
        continue;
      int top = -scale;
      for (const uint64_t term : terms)
        top = std::max(top, Fields(precision, term).power());
      Integer sum;
      for (const uint64_t term : terms) {
        const Fields x(precision, term);
        sum += x.sign * shiftedToEven(Integer(x.significand()) * 8, top - x.power());
      }
      ASSERT_EQ(alignedSum(precision, terms, result),
                rounded(result, sum * (Integer(1) << (scale + top - 3))))
          << fmt::format("{:x}", fmt::join(terms, " "));
    }
}

LongWords referenceBlock(Precision precision, LongWords block, BlockOptions options) {
  const Fields format(precision, 0);
  const int raised = precision == Half ? 9 - options.fractionBits : 0;
  const int dropped = precision == PseudoSingle ? 5 : 0;
  const auto isAllOnes = [&](const Fields &x) {
    return (x.fraction >> (raised + dropped)) + 1 == uint64_t{1} << (x.length - raised - dropped);
  };
  int largest = 0;
  for (const uint64_t bits : block)
    largest = std::max(largest, Fields(precision, bits).exponent);
  const bool carries = std::ranges::any_of(block, [&](uint64_t bits) {
    return Fields(precision, bits).exponent == largest && isAllOnes({precision, bits});
  });
  const int common = largest == 0 ? 0 : largest + carries + raised;
  for (uint64_t &bits : block) {
    const Fields x(precision, bits);
    const int distance = common - x.exponent;
    const bool isSmall =
        options.isExtended && distance >= 6 + raised && (distance != 6 + raised || !isAllOnes(x));
    const auto fraction = static_cast<uint64_t>(
        shiftedToEven(x.significand(), distance + 1 + dropped - (isSmall ? 6 : 0)) << dropped);
    const uint64_t exponent = options.isExtended && (isSmall || fraction == 0) ? 0 : common;
    bits = uint64_t{x.sign < 0} << (bitsOf(precision) - 1) |
           (common >= format.top ? static_cast<uint64_t>(format.top) << x.length
                                 : exponent << x.length | fraction);
  }
  return block;
}

TEST_F(Numbers, BlockFloatsShareTheLargestExponent) {
  LongWords singles = {0x3f800000, 0xbf000000, 0, 0x30800000};
  toBlockFloats(Single, singles);
  EXPECT_THAT(singles, ElementsAre(0x3fc00000, 0xbfa00000, 0x3f800000, 0x3f800000));
  std::array<double, 4> values{};
  fromBlockFloats(Single, singles, values);
  EXPECT_THAT(values, ElementsAre(1, -0.5, 0, 0));

  for (const Precision precision : {Double, Single, PseudoSingle, Half})
    for (int trial = 0; trial < 400; ++trial) {
      const BlockOptions options =
          precision == Half ? BlockOptions{static_cast<uint8_t>(6 + trial % 4), trial % 8 < 4}
                            : BlockOptions{};
      LongWords block(blockSizeOf(precision));
      std::ranges::generate(block, [&] { return awkwardFloat(precision); });
      LongWords converted = block;
      toBlockFloats(precision, converted, options);
      ASSERT_EQ(converted, referenceBlock(precision, block, options))
          << fmt::format("{:x}", fmt::join(block, " "));
    }
}

TEST_F(Numbers, DotProductsAreExactUntilTheEnd) {
  for (const Precision precision : {Double, Single, PseudoSingle, Half})
    for (int trial = 0; trial < 300; ++trial) {
      const Precision wide = accumulatorOf(precision);
      std::array<LongWords, 2> blocks;
      std::array<Fields, 2> largest = {Fields(precision, 0), Fields(precision, 0)};
      for (size_t side = 0; side < 2; ++side) {
        for (unsigned i = 0; i < blockSizeOf(precision); ++i)
          blocks[side].push_back(awkwardFloat(precision));
        toBlockFloats(precision, blocks[side], {.isExtended = trial % 2 == 0});
        for (const uint64_t bits : blocks[side])
          largest[side].exponent =
              std::max(largest[side].exponent, Fields(precision, bits).exponent);
      }
      const uint64_t y = awkwardFloat(wide);
      if (isInfinite(wide, y) ||
          std::max(largest[0].exponent, largest[1].exponent) == largest[0].top)
        continue;
      Integer sum = Fields(wide, y).value();
      for (unsigned i = 0; i < blockSizeOf(precision); ++i) {
        const Fields a(precision, blocks[0][i]);
        const Fields b(precision, blocks[1][i]);
        const int extension = 6 * ((a.exponent == 0) + (b.exponent == 0));
        sum += a.sign * b.sign *
               (boardProduct(precision, a.fraction, b.fraction)
                << (scale + largest[0].power() + largest[1].power() + 2 - extension));
      }
      ASSERT_EQ(dotAdd(precision, blocks[0], blocks[1], y, wide), rounded(wide, sum))
          << letterOf(precision) << trial;
    }
}

TEST_F(Numbers, AMatrixProductIsItsBlocksDotProductsInTurn) {
  constexpr size_t rows = 3;
  constexpr size_t columns = 21;
  constexpr size_t depth = 37;
  const auto randomMatrix = [&](size_t count) {
    std::vector<float> values(count);
    std::ranges::generate(values, [&] { return std::normal_distribution<float>()(random); });
    return values;
  };
  const std::vector<float> a = randomMatrix(rows * depth);
  const std::vector<float> b = randomMatrix(columns * depth);
  const std::vector<float> start = randomMatrix(rows * columns);
  for (const Precision precision : {Single, PseudoSingle, Half}) {
    const auto blockOf = [&](const float *row, size_t first) {
      LongWords block;
      for (size_t i = first; i < std::min(depth, first + blockSizeOf(precision)); ++i)
        block.push_back(roundTo(precision, row[i]));
      toBlockFloats(precision, block);
      return block;
    };
    std::vector<float> c = start;
    multiplyMatrices(precision, a.data(), b.data(), c.data(), rows, columns, depth);
    for (size_t index = 0; index < c.size(); ++index) {
      uint64_t sum = roundTo(Single, start[index]);
      for (size_t first = 0; first < depth; first += blockSizeOf(precision))
        sum = dotAdd(precision, blockOf(&a[index / columns * depth], first),
                     blockOf(&b[index % columns * depth], first), sum, Single);
      ASSERT_EQ(c[index], valueOf(Single, sum)) << letterOf(precision) << index;
    }
  }
  EXPECT_THROW(multiplyMatrices(Double, nullptr, nullptr, nullptr, 0, 0, 0), std::invalid_argument);
}

} // namespace
} // namespace crosslane::mncore
