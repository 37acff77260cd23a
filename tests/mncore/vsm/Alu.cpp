// Each opcode against a plain reference, in every width.
#include "Rig.h"

#include <cmath>

namespace crosslane::mncore {
namespace {

using Wide = __int128;

struct Element {
  uint64_t bits;
  Precision precision;

  [[nodiscard]] unsigned width() const { return bitsOf(precision); }
  [[nodiscard]] Wide range() const { return Wide{1} << width(); }
  [[nodiscard]] bool bit(unsigned fromTop) const {
    return (bits >> (width() - 1 - fromTop) & 1) != 0;
  }
  [[nodiscard]] Wide asSigned() const { return bit(0) ? bits - range() : bits; }
  [[nodiscard]] double asFloat() const { return valueOf(precision, bits); }
  [[nodiscard]] uint64_t minusZero() const { return uint64_t{1} << (width() - 1); }
  [[nodiscard]] uint64_t exponentUnit() const { return uint64_t{1} << fractionBitsOf(precision); }
  [[nodiscard]] unsigned count() const { return bits % (2 * width()); }
};

struct Outcome {
  Wide value;
  bool flag;
};

using E = const Element &;

Outcome ifZero(Wide value, E x) { return {value, value % x.range() == 0}; }
Outcome ifNotNegative(Wide value, E x) { return {value, (value >> (x.width() - 1) & 1) == 0}; }
Outcome ifInRange(Wide value, E x) { return {value, value >= 0 && value < x.range()}; }
Outcome either(bool takesX, E x, E y) { return {takesX ? x.bits : y.bits, takesX}; }
Outcome gated(E x, unsigned bit, E y, uint64_t otherwise) {
  return {x.bit(bit) ? otherwise : y.bits, !x.bit(bit)};
}

Outcome rotated(E x, unsigned left) {
  return ifZero(static_cast<Wide>((static_cast<unsigned __int128>(x.bits) << left) % x.range() |
                                  Wide{x.bits} >> (x.width() - left)),
                x);
}

/// Infinities go by their fractions.
bool isAtLeast(E x, E y) {
  if (std::isinf(x.asFloat()) && x.asFloat() == y.asFloat())
    return x.bit(0) ? x.bits <= y.bits : x.bits >= y.bits;
  return x.asFloat() >= y.asFloat();
}

Outcome leaked(E x, E y, int power) {
  const uint64_t smaller = roundTo(y.precision, std::ldexp(y.asFloat(), -power));
  return gated(x, 0, y,
               std::isinf(y.asFloat())              ? y.bits
               : valueOf(y.precision, smaller) == 0 ? y.minusZero()
                                                    : smaller);
}

Wide truncated(double value, Wide least, Wide most) {
  return std::clamp(static_cast<Wide>(std::clamp(value, -0x1p70, 0x1p70)), least, most);
}

struct Case {
  /// A `?` stands for the precision.
  std::string_view opcode;
  bool isFloat;
  bool isBinary;
  Outcome (*reference)(E, E);
};

const Case cases[] = {
    {"?passa", false, false, [](E x, E) { return ifZero(x.bits, x); }},
    {"?inc", false, false, [](E x, E) { return ifNotNegative(x.asSigned() + 1, x); }},
    {"?dec", false, false, [](E x, E) { return ifNotNegative(x.asSigned() - 1, x); }},
    {"u?inc", false, false, [](E x, E) { return ifInRange(Wide{x.bits} + 1, x); }},
    {"u?dec", false, false, [](E x, E) { return ifInRange(Wide{x.bits} - 1, x); }},
    {"?add", false, true, [](E x, E y) { return ifNotNegative(x.asSigned() + y.asSigned(), x); }},
    {"?sub", false, true, [](E x, E y) { return ifNotNegative(x.asSigned() - y.asSigned(), x); }},
    {"u?add", false, true, [](E x, E y) { return ifInRange(Wide{x.bits} + y.bits, x); }},
    {"u?sub", false, true, [](E x, E y) { return ifInRange(Wide{x.bits} - y.bits, x); }},
    {"?not", false, false, [](E x, E) { return ifZero(~x.bits, x); }},
    {"?lnot", false, false, [](E x, E) { return ifZero(x.bits == 0, x); }},
    {"?and", false, true, [](E x, E y) { return ifZero(x.bits & y.bits, x); }},
    {"?or", false, true, [](E x, E y) { return ifZero(x.bits | y.bits, x); }},
    {"?xor", false, true, [](E x, E y) { return ifZero(x.bits ^ y.bits, x); }},
    {"?lsl", false, true,
     [](E x, E y) { return ifZero(y.count() < x.width() ? x.bits << y.count() : 0, x); }},
    {"?lsr", false, true, [](E x, E y) { return ifZero(x.asSigned() >> y.count(), x); }},
    {"u?lsr", false, true, [](E x, E y) { return ifZero(Wide{x.bits} >> y.count(), x); }},
    {"?bsl", false, true, [](E x, E y) { return rotated(x, y.count() % x.width()); }},
    {"?bsr", false, true, [](E x, E y) { return rotated(x, x.width() - y.count() % x.width()); }},
    {"?packbit", false, true,
     [](E x, E y) { return Outcome{Wide{x.bits} * 2 + y.bit(0), !y.bit(0)}; }},
    {"?max", false, true, [](E x, E y) { return either(x.asSigned() >= y.asSigned(), x, y); }},
    {"?min", false, true, [](E x, E y) { return either(x.asSigned() <= y.asSigned(), x, y); }},
    {"u?max", false, true, [](E x, E y) { return either(x.bits >= y.bits, x, y); }},
    {"u?min", false, true, [](E x, E y) { return either(x.bits <= y.bits, x, y); }},
    {"?max", true, true, [](E x, E y) { return either(isAtLeast(x, y), x, y); }},
    {"?min", true, true, [](E x, E y) { return either(isAtLeast(y, x), x, y); }},
    {"?floor", true, false,
     [](E x, E) {
       return Outcome{
           std::isinf(x.asFloat()) ? x.bits : roundTo(x.precision, std::floor(x.asFloat())), false};
     }},
    {"?ftoi", true, false,
     [](E x, E) {
       return Outcome{truncated(x.asFloat(), -x.range() / 2, x.range() / 2 - 1), false};
     }},
    {"u?ftoi", true, false,
     [](E x, E) { return Outcome{truncated(std::abs(x.asFloat()), 0, x.range() - 1), false}; }},
    {"?relu", true, true, [](E x, E y) { return gated(x, 0, y, y.minusZero()); }},
    {"?relu0", true, true, [](E x, E y) { return gated(x, 0, y, y.minusZero()); }},
    {"?relu1", true, true, [](E x, E y) { return gated(x, 1, y, y.minusZero()); }},
    {"?relu2", true, true, [](E x, E y) { return gated(x, 2, y, y.minusZero()); }},
    {"?relu3", true, true, [](E x, E y) { return gated(x, 3, y, y.minusZero()); }},
    {"?lrelud", true, true, [](E x, E y) { return leaked(x, y, 1); }},
    {"?lreluo", true, true, [](E x, E y) { return leaked(x, y, 3); }},
    {"?ilrelud", true, true,
     [](E x, E y) {
       return gated(x, 0, y, y.bits + (std::isinf(y.asFloat()) ? 0 : y.exponentUnit()));
     }},
};

class Alu : public Rig {
protected:
  /// Floats, among which are the integers' edges and pairs that are equal.
  std::array<LongWords, 2> awkwardPairs(Precision precision) {
    std::array pair = {awkwardFloats(precision, 256), awkwardFloats(precision, 256)};
    constexpr std::array<LongWord, 6> edges = {
        0, 1, ~0ULL, 1ULL << 63, 0x7fff80007fffffff, 0x43e0000043e05c00};
    for (size_t index = 0; index < 36; ++index) {
      pair[0][index] = edges[index / 6];
      pair[1][index] = edges[index % 6];
    }
    return pair;
  }

  LongWords flagsOf(std::string_view entry) {
    const std::string dump = run(fmt::format("d get {}{} 1", entry, someL1b));
    LongWords flags;
    for (size_t at = dump.find('{'); at != std::string::npos; at = dump.find('{', at + 1))
      flags.push_back(std::strtoull(&dump[at + 1], nullptr, 10));
    return flags;
  }
};

TEST_F(Alu, OpcodesAgreeWithThePlainReference) {
  for (const auto &[precision, letters] :
       {std::pair(Precision::Double, "ld"), {Precision::Single, "if"}, {Precision::Half, "sh"}}) {
    const auto [x, y] = awkwardPairs(precision);
    setPes("$lm0", x);
    setPes("$ln0", y);
    const unsigned bits = bitsOf(precision);
    for (const Case &test : cases) {
      std::string opcode(test.opcode);
      std::ranges::replace(opcode, '?', letters[test.isFloat]);
      run(fmt::format("{} $lm0v {} $lr0v $omr5", opcode, test.isBinary ? "$ln0v" : ""));
      const LongWords values = getPes("$lr0", 4);
      const LongWords flags = flagsOf("$omr5");
      for (size_t index = 0; index < x.size() * 64 / bits; ++index) {
        const Element a{elementOf(x, bits, index), precision};
        const Element b{elementOf(y, bits, index), precision};
        const auto [value, flag] = test.reference(a, b);
        const unsigned flagsEach = bits / 16;
        const uint64_t ownFlags = flags[index * bits / 64] << (index * flagsEach % 4) & 0xf;
        ASSERT_EQ(elementOf(values, bits, index), static_cast<uint64_t>(value & (a.range() - 1)))
            << fmt::format("{} {:x} {:x}", opcode, a.bits, b.bits);
        ASSERT_EQ(ownFlags >> (4 - flagsEach), flag ? (1 << flagsEach) - 1 : 0)
            << fmt::format("{} {:x} {:x}", opcode, a.bits, b.bits);
      }
    }
  }
}

TEST_F(Alu, ReciprocalRootsHaveAboutFiveBits) {
  for (const Precision precision : {Precision::Double, Precision::Single, Precision::Half}) {
    const LongWords x = awkwardFloats(precision, 256);
    setPes("$lm0", x);
    run(fmt::format("{}rsqrt $lm0v $lr0v", letterOf(precision)));
    const LongWords roots = getPes("$lr0", 4);
    for (size_t index = 0; index < x.size() * 64 / bitsOf(precision); ++index) {
      const double value = std::abs(valueOf(precision, elementOf(x, bitsOf(precision), index)));
      if (std::isnormal(value))
        ASSERT_NEAR(valueOf(precision, elementOf(roots, bitsOf(precision), index)) *
                        std::sqrt(value),
                    1, 1.0 / 32);
    }
  }
}

TEST_F(Alu, ImmediatesFillTheBus) {
  const auto valueOf = [&](std::string_view expression) {
    run(fmt::format("{} $llr0", expression));
    const LongWords both = get(fmt::format("$lr0{}", somePe), 2);
    EXPECT_EQ(both[0], both[1]);
    return both[0];
  };
  EXPECT_EQ(valueOf(R"(imm f"-1.5")"), 0xbfc00000bfc00000);
  EXPECT_EQ(valueOf(R"(imm f"0x1p-1")"), 0x3f0000003f000000);
  EXPECT_EQ(valueOf(R"(immu h"1")"), 0x3e003e0000000000);
  EXPECT_EQ(valueOf(R"(imm i"-2147483648")"), 0x8000000080000000);
  EXPECT_EQ(valueOf(R"(imm s"-2")"), 0xfffefffefffefffe);
  EXPECT_EQ(valueOf(R"(imm us"0x8000")"), 0x8000800080008000);
  EXPECT_EQ(valueOf(R"(imm ui"0b101")"), 0x0000000500000005);
  EXPECT_EQ(valueOf(R"(imm i"+0o17")"), 0x0000000f0000000f);
  EXPECT_EQ(valueOf("zero"), 0);
  EXPECT_EQ(valueOf("lpassa $l2bid"), 5);
  EXPECT_EQ(valueOf("lpassa $l1bid"), 5);
  EXPECT_EQ(valueOf("ipassa $mabid"), 0x0000000900000009);
  EXPECT_EQ(valueOf("spassa $peid"), 0x0026002600260026);
  EXPECT_EQ(valueOf("lpassa $subpeid"), 2);
  EXPECT_EQ(valueOf("fpassa $msb1"), 0x8000000080000000);
}

TEST_F(Alu, TheLowLongWordPassesThrough) {
  set("$lm0", {5, 77});
  run("linc $llm0 $llr0\nlinc $lm0 $llr4");
  EXPECT_THAT(get(fmt::format("$lr0{}", somePe), 4), ElementsAre(6, 77, 6, 0));
}

TEST_F(Alu, SinglesAreRoundedForHalves) {
  set("$lm0", {0x3f800000c0000000, 0x3f00000040400000});
  run("hpassa $llm0r $llr0");
  EXPECT_THAT(get(fmt::format("$lr0{}", somePe), 2), ElementsAre(0x3e00c0003c004100, 0));
}

TEST_F(Alu, ValuesGoRoundAMab) {
  run("lpassa $peid $nowrite\nmsl $aluf $lr0\nmsr $aluf $nowrite\nmsr $aluf $lr2");
  EXPECT_THAT(get("$lr0n0c0b0m1", 2), ElementsAre(7, 5, 4, 6, 5, 7, 6, 4));
}

} // namespace
} // namespace crosslane::mncore
