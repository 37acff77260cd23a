#include "Rig.h"

namespace crosslane::mncore {
namespace {

using Output = Rig;

TEST_F(Output, DumpsHaveTheVendorsFormat) {
  run("d set $lm0 2 h3e00_c080_0_2as7f800000_80000000\nd set $llt 1 l1l54b249ad2594c37d\n"
      "d set $r1 1 s3f800000_5\nd set $llb1 1 l4lb\nr 2 00000001F 001 4000000000000000");
  const std::pair<std::string_view, std::string_view> dumps[] = {
      {"d get $lm0n1c0b2m3p1 1", "DEBUG-LM0(n1c0b2m3p1,0):(f:4.87546e-10, "
                                 "i:{{0x3E00,0xC080},{0x0,0x2A}}, v:0x3E00C0800000002A)"},
      {"d geth $lm0n0c0b0m0p0 1",
       "DEBUG-LM0(n0c0b0m0p0,0):(1, -2.5, 0, 0) (0x3e00, 0xc080, 0x0000, 0x002a)"},
      {"d getf $lm2n0c0b0m0p0 1", "DEBUG-LM0(n0c0b0m0p0,2):(inf, -0) (0x7f800000, 0x80000000)"},
      {"d getf $r1n0c0b0m0p0 1", "DEBUG-GREG0(n0c0b0m0p0,1):(1) (0x3f800000)"},
      {"d get $lltn0c0b0m0p0 1",
       "DEBUG-TREG(n0c0b0m0p0,0):{(f:0, i:{{0x0,0x0},{0x0,0x1}}, v:0x1), "
       "(f:1E+100, i:{{0x54B2,0x49AD},{0x2594,0xC37D}}, v:0x54B249AD2594C37D)}"},
      {"d getd $lb5n0c1b7 1", "DEBUG-L1BM(n0c1b7,5):(0) (0x000000000000000b)"},
      {"d getd $lc9n3c1 1", "DEBUG-L2BM(n3c1,9):(0) (0x0000000000000000)"},
      {"d getd $d31n2 1", "DEBUG-DRAM(n2,31):(2) (0x4000000000000000)"},
      {"d getd $p31n2 1", "DEBUG-PIU(n2,31):(0) (0x0000000000000000)"}};
  for (const auto &[statement, line] : dumps)
    EXPECT_EQ(run(fmt::format("  {}  # Not echoed.", statement)),
              fmt::format("{} #{}\n", line, statement));
}

TEST_F(Output, DumpsGoUnitByUnit) {
  const std::string dump = run("d getd $ls4n0c0m2p3 2");
  EXPECT_EQ(std::ranges::count(dump, '\n'), 16);
  EXPECT_THAT(dump, testing::ContainsRegex("b0m2p3,4.*b0m2p3,6.*b1m2p3,4.*b7m2p3,6"));
}

TEST_F(Output, BlockFloatsAndMatricesAreDumpedByValue) {
  run("d set $lm0 1 h4400_3400_0_0\nhbfe/9 $lm0 $lr0\nhmwrite $aluf $lx0\nimm f\"1.5\" "
      "$nowrite\nfbfn $aluf $ls0");
  EXPECT_THAT(run("d getbh $lr0n0c0b0m0p1 1"), HasSubstr("(8, 0.03125, 0, 0) (0x4500, 0x0040,"));
  EXPECT_THAT(run("d getbf $ls0n0c0b0m0p1 1"), HasSubstr("(1.5, 1.5) (0x3fe00000,"));
  EXPECT_THAT(run("d getbh $lx3n0c0b0m0 1"),
              testing::StartsWith("DEBUG-MRx(n0c0b0m0,3):{(8, 0.03125, 0, 0)"));
}

TEST_F(Output, PrintfReadsOperandsByTheirWidth) {
  set("$lr0", {0xfffffffe3fc00000, roundTo(Precision::Double, -0.25), 0xc080000000000041});
  EXPECT_EQ(run(R"(d printf n0c0b0m0p0 "%d %u %5.2f|%-6g|%lld %#x %hd %hf%c;#%%\t\"\x41\101\n" )"
                "$r0 $r0 $r1 $lr2 $lr0 $lr0 $r0 $r4 $r5"),
            "-2 4294967294  1.50|-0.25 |-7520387072 0xfffffffe3fc00000 -1 -2.500000A;#%\t\"AA\n");
}

TEST_F(Output, EachChosenPePrintsInTurn) {
  EXPECT_EQ(run("ipassa $peid $m0\nd printf n1c0b0m2 \"%d,\" $m0"), "8,9,10,11,");
  EXPECT_EQ(run("d printf \"x\"").size(), peCount);
}

} // namespace
} // namespace crosslane::mncore
