// Arguments, and transfers that leave their buffer or allocation.
#include "Rig.h"
#include "runtime/Error.h"

namespace crosslane::mncore {
namespace {

class Regions : public Rig {
protected:
  Regions() {
    for (unsigned group = 0; group < groupCount; ++group)
      board.writeDram(group, 0, LongWords(512, 1));
    set("$lc0", LongWords(512, 2));
    set("$lb0", LongWords(512, 3));
  }

  /// How many long words in a row have each value.
  std::string runsOf(std::string_view place, size_t count) {
    const LongWords values = get(place, count);
    std::vector<std::string> runs;
    for (auto start = values.begin(); start != values.end();) {
      const auto end =
          std::find_if(start, values.end(), [&](LongWord value) { return value != *start; });
      runs.push_back(fmt::format("{}x{}", end - start, *start));
      start = end;
    }
    return fmt::format("{}", fmt::join(runs, " "));
  }

  const DramBuffer buffer{128, {100, 96, 96, 96}};
};

TEST_F(Regions, AddressesCountFromTheArgumentAndStayInIt) {
  run("#@dram x 1 x\nmvp/n128 $d32 $lc0@.0 #@ uses x\nmvp/n64 $d4294967280 $lc256@.0 #@ uses x,-\n"
      "mvp/n256 $lc0@.1 $d64 #@ uses -,x",
      {.arguments = {{}, {buffer}}});
  EXPECT_EQ(runsOf("$lc0n0c0", 512), "68x1 60x0 128x2 16x0 48x1 192x2");
  EXPECT_EQ(runsOf("$d0n0", 512), "192x1 36x2 284x1");
  EXPECT_EQ(runsOf("$d0n1", 512), "192x1 32x2 288x1");
}

TEST_F(Regions, ANullArgumentReadsZerosAndWritesNothing) {
  run("#@dram x 0 x\nmvp/n64 $lc0@.0 $d0 #@ uses -,x\nmvp/n64 $d0 $lc0@.0 #@ uses x",
      {.arguments = {{}}});
  EXPECT_EQ(runsOf("$d0n0", 128), "128x1");
  EXPECT_EQ(runsOf("$lc0n0c0", 128), "64x0 64x2");
}

TEST_F(Regions, PlainAddressesStayOnTheirSideOfABuffersEdge) {
  run("mvp/n128 $lc0@0.0 $d64@0\nmvp/n128 $lc0@0.0 $d192@0", {.buffers = {buffer}});
  EXPECT_EQ(runsOf("$d0n0", 512), "64x1 64x2 64x1 36x2 284x1");
}

TEST_F(Regions, AllocationsConfineSteps) {
  run("#@l2bm a 64 100 a\n#@l1bm b 16 40 b\n#@l1bm c 256 8 c\n"
      "l2bmb $lc128 $lb16 #@ uses a,b\nlinc $ls0 $nowrite\nl1bmm@0 $aluf $lb256 #@ uses c\n"
      "l2bm@0 $lb256 $lc32832 #@ uses -,a");
  EXPECT_EQ(runsOf("$lb0n0c0b0", 512), "16x3 36x2 4x0 200x3 8x1 248x3");
  EXPECT_EQ(runsOf("$lc0n0c0", 512), "512x2");
}

TEST_F(Regions, ScalarsReplaceImmediates) {
  const std::string_view text = "imm i\"0\" $r0 #@ high 0\nimm i\"0\" $r1 #@ low 0 at k.c:3";
  run(text, {.arguments = {{.scalar = 0x123456789abcdef0}}});
  EXPECT_THAT(getPes("$lr0", 1), Each(0x123456789abcdef0));
  EXPECT_THROW(run(text), Error);
}

} // namespace
} // namespace crosslane::mncore
