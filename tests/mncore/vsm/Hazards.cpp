#include "Rig.h"

namespace crosslane::mncore {
namespace {

struct Pair {
  std::string_view first;
  std::string_view second;
  unsigned nops;
};

constexpr Pair pairs[] = {
    // An LM's port is busy, whatever the address.
    {"zero $lm0", "linc $lm100 $lr0", 2},
    {"zero $ln0", "linc $ln100 $lr0", 2},
    {"zero $lm0", "linc $ln0 $lm2", 0},
    // Registers take six cycles.
    {"zero $lr0v", "linc $lr0v $ls0", 1},
    {"zero $ls0", "linc $ls0 $lr0", 2},
    {"zero $lr0v", "linc $lr8v $ls0", 0},
    {"zero $llr0", "iinc $r3 $s0", 2},
    {"zero $r0/0100", "iinc $r0 $s0", 1},
    {"zero $r0/0010", "iinc $r0 $s0", 2},
    {"zero $lr0/1000", "linc $lr[8,8,8,0] $ls0", 0},
    {"zero $lr508v", "linc $lr0 $ls0", 2},
    {"zero $omr1/1000\nzero $r0/$imr1", "iinc $r0 $s0", 1},
    {"zero $omr1\nzero $r0/$imr1", "iinc $r0 $s0", 2},
    {"maskr 24\nzero $r0", "iinc $r0 $s0", 1},
    {"zero $t", "linc $t $ls0", 1},
    {"zero $t", "zero $lmt0", 1},
    {"zero $nb", "zero $ln0", 2},
    {"zero $omr1", "zero $lr0/$imr1", 0},
    // L2BM.
    {"l2bm@0 $lb0 $lc0", "l2bmb $lc640 $lb640", 3},
    {"l2bm@0 $lb0 $lc0", "l2bmdars $lc640@.0 $dar0", 3},
    // L1BM, on the side of L2BM.
    {"l2bmb $lc0 $lb0", "l2bm@0 $lb640 $lc640", 2},
    {"l2bmb $lc0 $lb0", "l2bmi@0 $lb640 $lb640", 2},
    {"l2bmb@0 $lc0 $lb0", "l2bm@1 $lb0 $lc640", 0},
    {"l2bmi@0 $lb0 $lb0", "l2bm@1 $lb640 $lc640", 3},
    {"l2bmi@0 $lb0 $lb0", "l2bmi@1 $lb640 $lb640", 3},
    {"l2bmi@0 $lb0 $lb0", "l2bmi@0 $lb64 $lb64", 0},
    // L1BM, from one side to the other.
    {"l2bmi@0 $lb64 $lb64", "l1bmm $lb52 $lr0v", 1},
    {"l2bmi@0 $lb64 $lb64", "l1bmm $lb56 $lr0v", 2},
    {"l2bmb $lc0 $lb64", "l1bmm $lb52 $lr0v", 0},
    {"l2bmb $lc0 $lb64", "l1bmm $lb56 $lr0v", 1},
    {"l2bmd $lc0 $lb64", "l1bmd $lb64 $lr0v", 2},
    {"l1bmr4dfadd $lr0v $lb48", "l2bmrdfadd $lb64 $lc0", 2},
    {"l1bmr4dfadd $lr0v $lb32", "l2bmrdfadd $lb64 $lc0", 3},
    {"l1bmd $lr0v $lb0", "l2bmi@0 $lb192 $lb640", 3},
    {"l1bmd $lr0v $lb0", "l2bmd $lb256 $lc0", 0},
    // L1BM, on the side of the PEs.
    {"l1bmd $lr0v $lb0", "l1bmm $lb640 $ls0v", 2},
    {"l1bmd $lr0v $lbi", "l1bmm $lb640 $ls0v", 0},
    {"l1bmd $lr0v $lb0", "l1bmd $lbi $ls0v", 0},
};

std::string apart(const Pair &pair, unsigned nops) {
  const std::string gap = nops == 0 ? "" : nops == 1 ? "nop\n" : fmt::format("nop/{}\n", nops);
  return fmt::format("{}\n{}{}\n", pair.first, gap, pair.second);
}

TEST(Hazards, EachRuleNeedsExactlyItsNops) {
  for (const Pair &pair : pairs) {
    EXPECT_EQ(errorOf(apart(pair, pair.nops)), "");
    EXPECT_EQ(withNops(apart(pair, 0), "test.vsm"), apart(pair, pair.nops));
    if (pair.nops > 0)
      EXPECT_THAT(errorOf(apart(pair, pair.nops - 1)), HasSubstr("put 'nop' before"))
          << pair.second;
  }
}

TEST(Hazards, TheMessageNamesBothLines) {
  EXPECT_EQ(errorOf("zero $lm0\n\nd get $lm0 1\nlinc $lm2 $lr0"),
            "test.vsm:4: error: LM0 is read too soon after line 1 wrote to it, at any address; put "
            "'nop/2' before this line\n    4 | linc $lm2 $lr0");
  EXPECT_EQ(errorOf("zero $lm0\nlinc $lm2 $lr0", {.checksHazards = false}), "");
}

TEST(Hazards, AMoveMayFollowItsDataButIsGivenANop) {
  const Pair pair{"l2bm@0 $lb0 $lc64", "mvp/n128 $lc0@0.0 $p0@0"};
  EXPECT_EQ(errorOf(apart(pair, 0)), "");
  EXPECT_EQ(withNops(apart(pair, 0), "test.vsm"), apart(pair, 1));
}

TEST(Hazards, AForwardedValueMustExist) {
  EXPECT_THAT(errorOf("zero $lr0\nfvpassa $lm0 $nowrite\nlinc $aluf $ls0"),
              HasSubstr("$aluf has no value"));
  EXPECT_THAT(errorOf("l1bmd $mauf $lb0"), HasSubstr("$mauf has no value"));
  EXPECT_EQ(errorOf("linc $aluf $nowrite"), "");
}

} // namespace
} // namespace crosslane::mncore
