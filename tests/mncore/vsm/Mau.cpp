// The board's vector code against the plain functions.
#include "Rig.h"

#include <cfenv>

namespace crosslane::mncore {
namespace {

using enum Precision;

/// A step's data in one L1B, by PE and cycle.
constexpr size_t slots = pesPerL1b * cyclesPerStep;

uint64_t one(Precision precision) { return roundTo(precision, 1); }

class Mau : public Rig {
protected:
  /// Two long words for each slot.
  void load(const LongWords &x, const LongWords &y, const LongWords &z) {
    setPes("$lm0", x);
    setPes("$ln0", y);
    setPes("$lr0", z);
  }

  static uint64_t at(const LongWords &values, size_t slot, Precision precision, size_t element) {
    return elementOf(std::span(values).subspan(2 * slot), bitsOf(precision), element);
  }

  /// `expected` gets a slot and an element.
  void expectResults(const std::string &opcode, std::string_view sources, Precision precision,
                     Precision result, auto expected) {
    run(fmt::format("{} {} $lls0v", opcode, sources));
    const LongWords out = getPes("$ls0", 2 * cyclesPerStep);
    for (size_t slot = 0; slot < slots; ++slot)
      for (size_t element = 0; element < 128 / bitsOf(result); ++element)
        ASSERT_EQ(at(out, slot, result, element),
                  element < 64 / bitsOf(precision) ? expected(slot, element) : 0)
            << opcode << " " << sources << ", slot " << slot << ", element " << element;
  }

  void checkVectorOpcodes(Precision precision, const LongWords &x, const LongWords &y,
                          const LongWords &z) {
    load(x, y, z);
    const Precision wide = accumulatorOf(precision);
    for (const std::string narrows : {"", "r"}) {
      const Precision result = narrows.empty() ? wide : precision == Double ? Single : Half;
      const auto check = [&](const std::string &name, std::string_view sources, bool hasY,
                             bool hasZ) {
        expectResults(
            letterOf(precision) + name + narrows, sources, precision, result,
            [&](size_t slot, size_t element) {
              const bool isLeftOut = precision == Double && hasY &&
                                     (slot / cyclesPerStep % 4 < 2) != name.ends_with('u');
              return multiplyAdd(precision, isLeftOut ? 0 : at(x, slot, precision, element),
                                 hasY ? at(y, slot, precision, element) : one(precision),
                                 hasZ ? at(z, slot, wide, element) : 0, result);
            });
      };
      check(precision == Double ? "vfmau" : "vfma", "$llm0v $lln0v $llr0v", true, true);
      check(precision == Double ? "vmuld" : "vmul", "$llm0v $lln0v", true, false);
      check("vadd", "$llm0v $llr0v", false, true);
      check("vpassa", "$llm0v", false, false);
    }
  }

  /// Of a MAB's four PEs in one cycle.
  static LongWords acrossMab(const LongWords &values, size_t slot, Precision precision) {
    LongWords elements;
    for (size_t pe = 0; pe < pesPerMab; ++pe)
      for (size_t element = 0; element < 64 / bitsOf(precision); ++element)
        elements.push_back(at(values, slot / 16 * 16 + pe * cyclesPerStep + slot % cyclesPerStep,
                              precision, element));
    return elements;
  }

  static LongWords everyOther(const LongWords &values, size_t first) {
    return {values[first], values[first + 2], values[first + 4], values[first + 6]};
  }
};

TEST_F(Mau, VectorOpcodesAgreeOnAwkwardNumbers) {
  for (const Precision precision : {Double, Single, Half})
    checkVectorOpcodes(precision, awkwardFloats(precision, 2 * slots),
                       awkwardFloats(precision, 2 * slots),
                       awkwardFloats(accumulatorOf(precision), 2 * slots));
}

/// Whole rows of ordinary numbers take the quick way, and cancellation makes the low bits count.
TEST_F(Mau, VectorOpcodesAgreeOnOrdinaryNumbersAndCancellations) {
  for (const Precision precision : {Double, Single})
    for (const int lostBits : {0, 4, 7, 10, 20}) {
      std::array<LongWords, 3> inputs = {LongWords(2 * slots), LongWords(2 * slots),
                                         LongWords(2 * slots)};
      for (size_t index = 0; index < 2 * slots; ++index)
        for (unsigned shift = 0; shift < 64; shift += bitsOf(precision)) {
          std::uniform_real_distribution<double> any(-2, 2);
          const double x = any(random);
          const double y = any(random);
          inputs[0][index] |= roundTo(precision, x) << shift;
          inputs[1][index] |= roundTo(precision, y) << shift;
          const int lost = precision == Double && lostBits != 0 ? lostBits + 7 : lostBits;
          inputs[2][index] |= roundTo(precision, x * y * (std::ldexp(any(random), -lost) - 1))
                              << shift;
        }
      checkVectorOpcodes(precision, inputs[0], inputs[1], inputs[2]);
    }
}

TEST_F(Mau, SourcesAreNegatedWidenedAndRounded) {
  const LongWords x = awkwardFloats(Single, 2 * slots);
  const LongWords y = awkwardFloats(Half, 2 * slots);
  load(x, y, y);
  const auto as = [](Precision to, Precision from, uint64_t bits, double sign) {
    return roundTo(to, sign * valueOf(from, bits));
  };
  expectResults("hvfma", "-$llm0vr $lln0v -$llr0ve", Half, Single, [&](size_t slot, size_t i) {
    return multiplyAdd(Half, as(Half, Single, at(x, slot, Single, i), -1), at(y, slot, Half, i),
                       as(Single, Half, at(y, slot, Half, i), -1), Single);
  });
  expectResults("fvadd", "$llm0v $lln0ve", Single, Single, [&](size_t slot, size_t i) {
    return multiplyAdd(Single, at(x, slot, Single, i), one(Single),
                       as(Single, Half, at(y, slot, Half, i), 1), Single);
  });
  expectResults("dvpassa", "-$m0v4e", Double, Double, [&](size_t slot, size_t) {
    return multiplyAdd(Double, as(Double, Single, at(x, slot, Single, 0), -1), one(Double), 0,
                       Double);
  });
}

TEST_F(Mau, FlagsAreTheInvertedSigns) {
  set("$lm0", {0xbe003e003e00be00, 0xbf8000003f800000, 0x8000000000000000});
  const auto flags = [&](std::string_view step) {
    return run(fmt::format("{} $omr3\nd get $omr3{} 1", step, somePe));
  };
  EXPECT_THAT(flags("hvpassa $lm0"), HasSubstr("Mask{6}"));
  EXPECT_THAT(flags("hvpassar $lm0"), HasSubstr("Mask{6}"));
  EXPECT_THAT(flags("fvpassa $lm2"), HasSubstr("Mask{3}"));
  EXPECT_THAT(flags("dvpassar $lm2"), HasSubstr("Mask{0}"));
  EXPECT_THAT(flags("dvpassa $lm4"), HasSubstr("Mask{15}"));
}

TEST_F(Mau, TheHostsRoundingModeNeitherMattersNorChanges) {
  set("$lm0", {0x3f8000003f800000});
  set("$ln0", {0x3080000030800000});
  std::fesetround(FE_UPWARD);
  run("fvadd $lm0 $ln0 $lr0");
  const volatile float tiny = 0x1p-30F;
  const volatile float sum = 1 + tiny;
  std::fesetround(FE_TONEAREST);
  EXPECT_GT(sum, 1);
  EXPECT_THAT(getPes("$lr0", 1), Each(0x3f8000003f800000));
}

TEST_F(Mau, BlocksSpanAMab) {
  for (const auto &[precision, opcode, options] : {std::tuple(Double, "dbfn", BlockOptions{}),
                                                   {Single, "fbfn", {}},
                                                   {PseudoSingle, "gbfn", {}},
                                                   {Half, "hbfn/9", {}},
                                                   {Half, "hbfe/7", {7, true}}}) {
    const LongWords in = awkwardFloats(precision, 2 * slots);
    setPes("$lm0", in);
    run(fmt::format("{} $llm0v $lls0v", opcode));
    const LongWords out = getPes("$ls0", 2 * cyclesPerStep);
    for (size_t longWord = 0; longWord < (precision == Half ? 2 : 1); ++longWord) {
      const LongWords from(in.begin() + longWord, in.end());
      const LongWords to(out.begin() + longWord, out.end());
      for (size_t slot = 0; slot < slots; slot += 5) {
        LongWords block = acrossMab(from, slot, precision);
        LongWords converted = acrossMab(to, slot, precision);
        if (precision == Single) {
          block = everyOther(block, slot % 2);
          converted = everyOther(converted, slot % 2);
        }
        toBlockFloats(precision, block, options);
        ASSERT_EQ(converted, block) << opcode << " " << slot;
      }
    }
  }
}

TEST_F(Mau, MatricesMultiplyVectorsAndReadBackTransposed) {
  for (const Precision precision : {Double, Single, PseudoSingle, Half}) {
    const char letter = letterOf(precision);
    const std::string convert = precision == Half ? "hbfe/9" : fmt::format("{}bfn", letter);
    const size_t each = 64 / bitsOf(precision);
    const auto storeBlocks = [&] {
      setPes("$lm0", awkwardFloats(precision, 2 * slots));
      run(convert + " $llm0v $llm0v");
      return getPes("$lm0", 2 * cyclesPerStep);
    };
    std::vector<LongWords> parts;
    for (size_t part = 0; part < each; ++part) {
      parts.push_back(storeBlocks());
      run(fmt::format("{}mwrite $lm0v4 $ly{}", letter, 4 * part));
    }
    const auto rowOf = [&](size_t slot, size_t element) {
      const size_t row = slot / cyclesPerStep % pesPerMab * each + element;
      return acrossMab(parts[row / 4], slot / 16 * 16 + row % 4, precision);
    };
    const Precision wide = accumulatorOf(precision);
    const LongWords x = storeBlocks();
    const LongWords y = awkwardFloats(wide, 2 * slots);
    setPes("$lr0", y);
    for (const Precision result : {wide, precision == Double ? Single : Half}) {
      const std::string opcode = fmt::format("{}mfma{}{}", letter, precision == Double ? "d" : "",
                                             result == wide ? "" : "r");
      expectResults(opcode, "$ly $llm0v $llr0v", precision, result,
                    [&](size_t slot, size_t element) {
                      LongWords row = rowOf(slot, element);
                      LongWords vector = acrossMab(x, slot, precision);
                      if (precision == Single) {
                        row = everyOther(row, 0);
                        vector = everyOther(vector, 0);
                      } else if (precision == Double && slot / cyclesPerStep % pesPerMab < 2) {
                        row = vector = {};
                      }
                      return dotAdd(precision, row, vector, at(y, slot, wide, element), result);
                    });
    }

    run(fmt::format("{}mread ${}y2 $lls0v", letter, precision == Half ? "ll" : "l"));
    const LongWords columns = getPes("$ls0", 2 * cyclesPerStep);
    const size_t perCycle = precision == Half ? 2 : 1;
    for (size_t slot = 0; slot < slots; ++slot)
      for (size_t element = 0; element < each * perCycle; ++element) {
        const size_t column =
            (2 + slot % cyclesPerStep * perCycle + element / each) % (pesPerMab * each);
        ASSERT_EQ(at(columns, slot, precision, element), rowOf(slot, element % each)[column])
            << letter << slot;
      }
  }
}

TEST_F(Mau, HalvesCanBeWrittenTwoRowsAtATime) {
  const LongWords halves = randomBits(4 * slots);
  setPes("$lm0", halves);
  run("hmwrite $llm0v $llx0\nhmwrite $llm16v $llx8\n"
      "hmread $llx0 $llr0v\nhmread $llx8 $llr16v\n"
      "hmwrite $llr0v $lly0\nhmwrite $llr16v $lly8\n"
      "hmread $lly0 $lls0v\nhmread $lly8 $lls16v");
  EXPECT_NE(getPes("$lr0", 16), halves);
  EXPECT_EQ(getPes("$ls0", 16), halves);
}

} // namespace
} // namespace crosslane::mncore
