// Addresses, masks and forwarding.
#include "Rig.h"

namespace crosslane::mncore {
namespace {

class Operands : public Rig {
protected:
  Operands() { set("$lm0", {10, 11, 12, 13, 14, 15, 16, 17}); }

  LongWords inPe(std::string_view operand, size_t count) {
    return get(fmt::format("{}{}", operand, somePe), count);
  }
};

TEST_F(Operands, StridesAndListsPickEachCyclesAddress) {
  run("lpassa $lm2 $lr0v\nlpassa $lm0v4 $lr8v\nlpassa $lm[14, 0,6,6] $lr16v\nipassa $m1v2 $r24v");
  EXPECT_THAT(inPe("$lr0", 14), ElementsAre(11, 11, 11, 11, 10, 12, 14, 16, 17, 10, 13, 13,
                                            0xa0000000b, 0xc0000000d));
}

TEST_F(Operands, TheLastCycleWinsAndAddressesWrap) {
  run("lpassa $lm0v $lr508v\nlpassa $lm0v $ls0");
  EXPECT_THAT(inPe("$lr0", 2), ElementsAre(12, 13));
  EXPECT_THAT(inPe("$ls0", 2), ElementsAre(13, 0));
}

TEST_F(Operands, AddressesCanDifferByPe) {
  run("lpassa $lm4j1 $lr0\nlpackbit $subpeid $ls0 $t\nlpassa $lmt8 $lr2\nlpassa $peid $lmt100");
  EXPECT_THAT(get("$lr0n0c0b0m0", 2), ElementsAre(13, 14, 13, 15, 12, 16, 12, 17));
  EXPECT_THAT(inPe("$lm100", 4), ElementsAre(0, 0, 38, 0));
}

TEST_F(Operands, BaseRegistersShiftAnLm) {
  run("lpackbit $subpeid $ls0 $lmb\nlpassa $lm2 $lr0\nimm i\"7\" $nb\nlpassa $lr0 $ln0\nzero $mb "
      "$nb");
  EXPECT_THAT(get("$ln6n0c0b0m0", 1), ElementsAre(11, 12, 13, 14));
}

TEST_F(Operands, AStepReadsBeforeItWrites) {
  set("$lr0", {1, 2, 3, 4});
  set("$ls0", LongWords(4, roundTo(Precision::Double, 8)));
  run("lpassa $lr0v $ls0v; dvpassa $ls0v $lr2v");
  EXPECT_THAT(inPe("$ls0", 4), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(inPe("$lr2", 4), Each(roundTo(Precision::Double, 8)));
}

TEST_F(Operands, PatternsGateCycles) {
  set("$lr0", LongWords(12, 99));
  run("lpassa $lm0v $lr0v/0101\nlpassa/0011 $lm0v $lr8v\nlpassa $llm0v $llr16/1000p");
  EXPECT_THAT(inPe("$lr0", 10), ElementsAre(99, 11, 99, 13, 0, 0, 12, 13, 10, 17));
}

TEST_F(Operands, FlagsGateHalvesOrWords) {
  set("$ln0", {0x0000000100010000, ~0ULL, ~0ULL});
  run("spassa $ln0 $omr7\nlnot $lls0 $llr0/$imr7p\nimm i\"-1\" $llr4/$llimr7\nimm/$imr7 i\"-1\" "
      "$lr8");
  EXPECT_THAT(inPe("$lr0", 5), ElementsAre(0xffff00000000ffff, 0, 0xffffffff00000000, 0xffffffff,
                                           0xffff00000000ffff));
}

TEST_F(Operands, AStandingMaskHoldsForItsMemoriesUntilItIsLifted) {
  run("maskrn 0b11000\nlpassa $lm0v $lr0v $ls0v\nlpassa $lm0v $lr8v $ln0v/0001\nmask 0\nlpassa "
      "$lm0v $lr16v");
  EXPECT_THAT(inPe("$lr0", 12), ElementsAre(10, 0, 0, 0, 10, 11, 12, 13, 10, 11, 12, 13));
  EXPECT_THAT(inPe("$ls0", 4), ElementsAre(10, 11, 12, 13));
}

TEST_F(Operands, MaskedFlagsAreAConjunction) {
  run("lpassa $subpeid $omr1\nlpassa $mabid $omr2/$imr1\nlinc $peid $lr0/$imr2");
  const LongWords values = getPes("$lr0", 1);
  EXPECT_EQ(values[0], 1);
  EXPECT_EQ(std::ranges::count(values, 0), 63);
}

TEST_F(Operands, ForwardedValuesOutliveNopAndNoforward) {
  run("lpassa $lm0v $nowrite\nnop/2\nzero $ls0; noforward\nlinc $aluf $lr0v");
  EXPECT_THAT(inPe("$lr0", 4), ElementsAre(11, 12, 13, 14));
}

TEST_F(Operands, EachUnitForwardsItsResult) {
  set("$lb0", {roundTo(Precision::Double, 3)});
  run("l1bmp $lb0 $nowrite\ndvadd $lbf $lbf $nowrite\ndmwrite $mauf $lx0\ndmread $lx0 $nowrite\n"
      "lpassa $mreadf $lr0v\nlpassa $mreadf $ls0v");
  EXPECT_THAT(get("$lr0n0c0b0m0p0", 4), Each(roundTo(Precision::Double, 6)));
  EXPECT_THAT(get("$ls0n0c0b0m0p0", 4), Each(0));
}

TEST_F(Operands, LongStretchesGiveEveryPeItsOwnResult) {
  std::string text = "lpassa $peid $ls0\nlpassa $l1bid $lr0\nlpassa $l2bid $nowrite\n";
  for (int step = 0; step < 100; ++step)
    text += step % 2 == 0 ? "ladd $aluf $ls0 $ln0\n" : "ladd $aluf $lr0 $ln0\n";
  run(text);
  const LongWords values = get("$ln0", 1);
  ASSERT_EQ(values.size(), peCount);
  for (unsigned pe = 0; pe < peCount; ++pe)
    ASSERT_EQ(values[pe], pe / 512 + 50 * (pe % 64) + 50 * (pe / 64 % 8)) << pe;
}

} // namespace
} // namespace crosslane::mncore
