// MV instructions against the manual's formulas.
#include "Rig.h"
#include "runtime/Error.h"

namespace crosslane::mncore {
namespace {

constexpr unsigned size = 128;
constexpr unsigned length = 1024;

struct Memories {
  std::array<LongWords, groupCount> pdm;
  std::array<LongWords, groupCount> dram;
  std::array<LongWords, l2bCount> l2bm;

  bool operator==(const Memories &) const = default;
};

/// What the instruction does for long word i of group g and L2B u of the board.
using Effect = void (*)(Memories &m, unsigned i, unsigned g, unsigned u);

/// Where piece after piece of a stream goes, if `units` take them in turn.
constexpr unsigned dealt(unsigned i, unsigned units) { return i / 16 / units * 16 + i % 16; }

LongWord total(const Memories &m, unsigned i, unsigned first, unsigned count, unsigned stride = 1) {
  LongWord sum = 0;
  for (unsigned index = 0; index < count; ++index)
    sum += m.l2bm[first + index * stride][i];
  return sum;
}

const std::pair<std::string_view, Effect> modes[] = {
    {"mvp/n128 $p0@1 $d64@2", [](auto &m, auto i, auto, auto) { m.dram[2][64 + i] = m.pdm[1][i]; }},
    {"mvp/n128p3 $d64@3 $p0@0",
     [](auto &m, auto i, auto, auto) { m.pdm[0][i] = m.dram[3][64 + i]; }},
    {"mvp/n0x80 $p0@2 $p0@3", [](auto &m, auto i, auto, auto) { m.pdm[3][i] = m.pdm[2][i]; }},
    {"mvp/i3fn128 $p0@0 $lc0@2.1", [](auto &m, auto i, auto, auto) { m.l2bm[5][i] = m.pdm[0][i]; }},
    {"mvp/n128 $lc0@3.0 $p0@1", [](auto &m, auto i, auto, auto) { m.pdm[1][i] = m.l2bm[6][i]; }},
    {"mvp/n128 $d0@1 $lc0@0.1", [](auto &m, auto i, auto, auto) { m.l2bm[1][i] = m.dram[1][i]; }},
    {"mvp/n128 $lc0@1.1 $d0@2", [](auto &m, auto i, auto, auto) { m.dram[2][i] = m.l2bm[3][i]; }},
    {"mvp/n128 $p0 $lc0@.1",
     [](auto &m, auto i, auto g, auto) { m.l2bm[2 * g + 1][i] = m.pdm[g][i]; }},
    {"mvp/n128 $lc0@.0 $p0", [](auto &m, auto i, auto g, auto) { m.pdm[g][i] = m.l2bm[2 * g][i]; }},
    {"mvp/n128 $d0 $lc0@.0",
     [](auto &m, auto i, auto g, auto) { m.l2bm[2 * g][i] = m.dram[g][i]; }},
    {"mvp/n128 $lc0@.1 $d0",
     [](auto &m, auto i, auto g, auto) { m.dram[g][i] = m.l2bm[2 * g + 1][i]; }},
    {"mvp/n128 $lc0 $d0", [](auto &m, auto i, auto g, auto) { m.dram[g][i] = m.l2bm[2 * g][i]; }},
    {"mvb2/n128 $d0 $lc0", [](auto &m, auto i, auto g, auto u) { m.l2bm[u][i] = m.dram[g][i]; }},
    {"mvr2liadd/n128 $lc0 $d0",
     [](auto &m, auto i, auto g, auto) { m.dram[g][i] = total(m, i, 2 * g, 2); }},
    {"mvr2liadd/n128 $lc0@2 $p0@2",
     [](auto &m, auto i, auto, auto) { m.pdm[2][i] = total(m, i, 4, 2); }},
    {"mvb4/n128 $d0 $lc0",
     [](auto &m, auto i, auto, auto u) {
       m.l2bm[u][i] = m.dram[i / 16 % 4][i / 64 * 32 + u % 2 * 16 + i % 16];
     }},
    {"mvr4liadd/n128 $lc0 $d0",
     [](auto &m, auto i, auto, auto u) {
       m.dram[i / 16 % 4][i / 64 * 32 + u % 2 * 16 + i % 16] = total(m, i, u % 2, 4, 2);
     }},
    {"mvb/n128 $p0@3 $lc0", [](auto &m, auto i, auto, auto u) { m.l2bm[u][i] = m.pdm[3][i]; }},
    {"mvrliadd/n128 $lc0 $p0@1",
     [](auto &m, auto i, auto, auto) { m.pdm[1][i] = total(m, i, 0, 8); }},
    {"mvb/n128 $d0 $lc0",
     [](auto &m, auto i, auto, auto u) { m.l2bm[u][i] = m.dram[i / 16 % 4][dealt(i, 4)]; }},
    {"mvrliadd/n128 $lc0 $d0",
     [](auto &m, auto i, auto, auto) { m.dram[i / 16 % 4][dealt(i, 4)] = total(m, i, 0, 8); }},
    {"mvd/n128 $p0@1 $lc0",
     [](auto &m, auto i, auto, auto u) {
       m.l2bm[u][i] = m.pdm[1][i / 16 * 128 + u * 16 + i % 16];
     }},
    {"mvd/n128 $lc0 $p0@2",
     [](auto &m, auto i, auto, auto u) {
       m.pdm[2][i / 16 * 128 + u * 16 + i % 16] = m.l2bm[u][i];
     }},
    {"mvd/n128 $p0@0 $d0",
     [](auto &m, auto i, auto, auto) { m.dram[i / 16 % 4][dealt(i, 4)] = m.pdm[0][i]; }},
    {"mvd/n128 $d0 $p0@3",
     [](auto &m, auto i, auto, auto) { m.pdm[3][i] = m.dram[i / 16 % 4][dealt(i, 4)]; }},
    {"mvnop", [](auto &, auto, auto, auto) {}},
};

class Moves : public Rig {
protected:
  static std::string l2bm(unsigned unit) { return fmt::format("$lc0n{}c{}", unit / 2, unit % 2); }

  Memories fill() {
    Memories memories;
    for (unsigned group = 0; group < groupCount; ++group) {
      board.writePdm(group, 0, memories.pdm[group] = randomBits(length));
      board.writeDram(group, 0, memories.dram[group] = randomBits(length));
    }
    for (unsigned unit = 0; unit < l2bCount; ++unit)
      set(l2bm(unit), memories.l2bm[unit] = randomBits(size + 16));
    return memories;
  }

  Memories contents() {
    Memories memories;
    for (unsigned group = 0; group < groupCount; ++group) {
      board.readPdm(group, 0, memories.pdm[group] = LongWords(length));
      board.readDram(group, 0, memories.dram[group] = LongWords(length));
    }
    for (unsigned unit = 0; unit < l2bCount; ++unit)
      memories.l2bm[unit] = get(l2bm(unit), size + 16);
    return memories;
  }
};

TEST_F(Moves, EachModeFollowsItsFormulaAndTouchesNothingElse) {
  for (const auto &[instruction, effect] : modes) {
    Memories expected = fill();
    for (unsigned i = 0; i < size; ++i)
      for (unsigned unit = 0; unit < l2bCount; ++unit)
        effect(expected, i, unit / 2, unit);
    run(instruction);
    EXPECT_TRUE(contents() == expected) << instruction;
  }
}

TEST_F(Moves, EightL2bmsAreAddedWithinTheirGroupsFirst) {
  // Each pair rounds to 1. In one stage, the four small terms would add up to a whole unit.
  for (unsigned unit = 0; unit < l2bCount; ++unit)
    set(l2bm(unit), {roundTo(Precision::Double, unit % 2 == 1 ? 0x1p-53 : unit < 4 ? 1 : -1)});
  run("mvrdfadd/n64 $lc0 $p0@0");
  EXPECT_THAT(get("$p0n0", 1), ElementsAre(roundTo(Precision::Double, 0x1p-52)));
}

TEST_F(Moves, IndirectAddressesComeFromEachGroupsRegisters) {
  const Memories before = fill();
  for (unsigned group = 0; group < groupCount; ++group)
    set(fmt::format("$lc512n{}c1", group),
        {LongWord{9 + group} << 32 | 2, LongWord{30} << 32 | 17, LongWord{5} << 32});
  run("l2bmdars $lc512@.1 $dar1022; l2bmdarw\nl2bmdarw\n"
      "mvp/n128nd2 $di1023 $lc0@.0\nmvp/n64 $di1022@3 $p0@0");
  const Memories after = contents();
  for (unsigned i = 0; i < size; ++i)
    ASSERT_EQ(after.l2bm[4][i], before.dram[2][(std::array{2, 30, 17, 5}[i / 32]) * 16 + i % 32]);
  for (unsigned i = 0; i < 64; ++i)
    ASSERT_EQ(after.pdm[0][i], before.dram[3][12 * 16 + i]);
}

TEST_F(Moves, TheFarEndsOfMemoriesWrap) {
  const LongWords data = randomBits(128);
  board.writePdm(0, 0, data);
  run("mvp/n128 $p0@0 $d0x1fffffc0@1\nmvp/n128 $d0x1fffffc0@1 $lc32704@0.0");
  EXPECT_EQ(get("$d0n1", 64), LongWords(data.begin() + 64, data.end()));
  EXPECT_EQ(get("$lc0n0c0", 64), LongWords(data.begin() + 64, data.end()));
}

TEST_F(Moves, TheHostStaysWithinTheMemories) {
  LongWords data(20000, 1);
  EXPECT_THROW(board.writePdm(0, pdmLongWords - 1, data), Error);
  EXPECT_THROW(board.readDram(4, 0, data), Error);
  EXPECT_THROW(board.discardDram(0, UINT32_MAX, 2), Error);
  board.writeDram(1, 5, data);
  board.discardDram(1, 6, 19998);
  board.readDram(1, 5, data);
  EXPECT_EQ(std::ranges::count(data, 1), 2);
  EXPECT_EQ(data.front() + data.back(), 2);
}

} // namespace
} // namespace crosslane::mncore
