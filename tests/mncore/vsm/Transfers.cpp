// The routes below PDM and DRAM, against the manual's formulas.
#include "Rig.h"

namespace crosslane::mncore {
namespace {

using enum Precision;

/// Of a cycle, a MAB, one of its PEs, and a long word.
using Offset = std::function<unsigned(unsigned, unsigned, unsigned, unsigned)>;

struct Route {
  std::string_view down;
  /// It sends from the MABs whose number leaves `sender` when divided by `sharers`.
  std::string_view up;
  unsigned sharers;
  unsigned sender;
  unsigned longWords;
  Offset offset;
};

const Route routes[] = {
    {"l1bmp", "", 0, 0, 1, [](auto c, auto, auto, auto) { return c; }},
    {"l1bmp", "", 0, 0, 2, [](auto c, auto, auto, auto w) { return c + 4 * w; }},
    {"l1bmm", "l1bmm@11", 16, 11, 1, [](auto c, auto, auto p, auto) { return 4 * c + p; }},
    {"l1bmm", "l1bmm@3", 16, 3, 2, [](auto c, auto, auto p, auto w) { return 8 * c + 4 * w + p; }},
    {"l1bmm4", "l1bmm4@2", 4, 2, 1,
     [](auto c, auto m, auto p, auto) { return 16 * c + m / 4 * 4 + p; }},
    {"l1bmm4", "l1bmm4@1", 4, 1, 2,
     [](auto c, auto m, auto p, auto w) { return 32 * c + m / 4 * 8 + 4 * w + p; }},
    {"l1bmd", "l1bmd", 1, 0, 1, [](auto c, auto m, auto p, auto) { return 64 * c + 4 * m + p; }},
    {"l1bmd+3", "l1bmd-3", 1, 0, 1,
     [](auto c, auto m, auto p, auto) { return 64 * c + (m + 13) % 16 * 4 + p; }},
};

class Transfers : public Rig {
protected:
  static std::string inL1b(std::string_view operand) {
    return fmt::format("{}{}", operand, someL1b);
  }

  /// Of the eight L1BMs of one L2B.
  std::vector<LongWords> fillL1bms(Precision precision) {
    std::vector<LongWords> contents;
    for (unsigned l1b = 0; l1b < l1bsPerL2b; ++l1b)
      set(fmt::format("$lb0n1c1b{}", l1b), contents.emplace_back(awkwardFloats(precision, 64)));
    return contents;
  }
};

TEST_F(Transfers, L1bmRoutesFollowTheirFormulas) {
  for (const Route &route : routes) {
    const char *operand = route.longWords == 2 ? "$llb" : "$lb";
    const LongWords block = randomBits(256);
    set(inL1b("$lb64"), block);
    run(fmt::format("{} {}64 $llr0v", route.down, operand));
    const LongWords received = getPes("$lr0", 8);
    const LongWords sent = randomBits(512);
    setPes("$lm0", sent);
    if (!route.up.empty())
      run(fmt::format("{} $llm0v {}512", route.up, operand));
    const LongWords gathered = get(inL1b("$lb512"), 256);
    for (unsigned index = 0; index < received.size(); ++index) {
      const unsigned offset = route.offset(index / 2 % 4, index / 32, index / 8 % 4, index % 2);
      const bool isCarried = index % 2 < route.longWords;
      ASSERT_EQ(received[index], isCarried ? block[offset] : 0) << route.down << " " << index;
      if (!route.up.empty() && isCarried && index / 32 % route.sharers == route.sender)
        ASSERT_EQ(gathered[offset], sent[index]) << route.up << " " << index;
    }
  }
}

TEST_F(Transfers, TheTurnaroundRegisterHoldsTheLastWayUpUnrotated) {
  run("lpassa $mabid $lr0v\nlinc $mabid $lr8v\nl1bmd+1 $lr0v $lb0\n"
      "l1bmd+1 $lbi $ls0; l1bmm@4 $lr8v $lbi\nl1bmm@6 $lr8v $lbi; noforward\nl1bmm $lbi $ls2");
  EXPECT_THAT(get("$ls0n0c0b0m0p0", 2), ElementsAre(15, 5));
  EXPECT_THAT(get("$lb0n0c0b0", 5), ElementsAre(15, 15, 15, 15, 0));
}

TEST_F(Transfers, SixteenMabsAreAddedInTwoStages) {
  struct Case {
    std::string_view step;
    Precision source;
    Precision result;
    unsigned elements;
    unsigned sharers;
  };
  for (const auto &[step, source, result, elements, sharers] :
       {Case{"l1bmrdfadd $llm0v $lb0", Double, Double, 1, 16},
        {"l1bmrffadd $llm0v $llb0", Single, Single, 4, 16},
        {"l1bmr4ffadd $llm0v $lb0", Single, Single, 2, 4},
        {"l1bmr4ffadd $llm0ve $llb0", Half, Single, 4, 4},
        {"l1bmrffaddr $llm0v $lb0", Single, Half, 4, 16},
        {"l1bmrhfadd $llm0v $lb0", Half, Half, 4, 16},
        {"l1bmr4hfadd $llm0v $lb0", Half, Half, 4, 4}}) {
    const LongWords in = awkwardFloats(source, 512);
    setPes("$lm0", in);
    run(fmt::format("{}\nl1bmm{} {} $llr0v", step, sharers == 4 ? "4" : "",
                    step.substr(step.rfind(' '))));
    const LongWords out = getPes("$lr0", 8);
    const Precision inner = accumulatorOf(source);
    // A slot is a MAB, a PE and a cycle.
    for (unsigned slot = 0; slot < 256; slot += 3)
      for (unsigned element = 0; element < elements; ++element) {
        LongWords terms;
        for (unsigned mab = slot / 16 / sharers * sharers; terms.size() < sharers; ++mab) {
          const uint64_t bits =
              elementOf(std::span(in).subspan(2 * (mab * 16 + slot % 16)), bitsOf(source), element);
          terms.push_back(roundTo(inner, valueOf(source, bits)));
        }
        if (sharers == 16) {
          for (size_t group = 0; group < 4; ++group)
            terms[group] = alignedSum(inner, std::span(terms).subspan(4 * group, 4), inner);
          terms.resize(4);
        }
        ASSERT_EQ(elementOf(std::span(out).subspan(2 * slot), bitsOf(result), element),
                  alignedSum(inner, terms, result))
            << step << " " << slot;
      }
  }
}

TEST_F(Transfers, ReductionsWorkOnEachElement) {
  set("$lb0n0c0b0", {0xffff000300008000});
  set("$lb0n0c0b1", {0x0002000400000000});
  const std::pair<std::string_view, LongWord> cases[] = {
      {"liadd", 0x0001000700008000}, {"siadd", 0x0001000700008000}, {"iband", 0x0002000000000000},
      {"lbor", 0xffff000700008000},  {"sand", 0x0001000100000000},  {"ior", 0x0000000100000001},
      {"hmax", 0x0002000400000000},  {"hmin", 0xffff000300008000},  {"fmax", 0x0002000400008000},
      {"dmin", 0xffff000300008000}};
  for (const auto &[name, expected] : cases) {
    run(fmt::format("l2bmr{}@[0,1] $lb0 $lc0", name));
    EXPECT_THAT(get("$lc0n0c0", 1), ElementsAre(expected)) << name;
  }
  run("imm i\"-1\" $nowrite\nl1bmrsiadd $aluf $lb64\nl1bmrliadd $lr0 $lb128");
  EXPECT_THAT(get("$lb64n0c0b0", 1), ElementsAre(0xfff0fff0fff0fff0));
}

TEST_F(Transfers, L2bmRoutesDownFollowTheirFormulas) {
  const LongWords block = randomBits(256);
  set("$lc64n1c1", block);
  run("l2bmb@[1,3] $lc64 $lb0\nl2bmb2 $lc64 $lb64\nl2bmd@4/3 $lc64 $lb128");
  const LongWords out = get("$lb0n1c1", 192);
  for (unsigned l1b = 0; l1b < 8; ++l1b)
    for (unsigned i = 0; i < 64; ++i) {
      const LongWord *own = &out[192 * l1b];
      ASSERT_EQ(own[i], l1b == 1 || l1b == 3 ? block[i] : 0);
      ASSERT_EQ(own[64 + i], block[i / 16 * 64 + l1b / 2 * 16 + i % 16]);
      ASSERT_EQ(own[128 + i], l1b >= 4 && i < 32 ? block[i / 8 * 64 + l1b * 8 + i % 8] : 0);
    }
}

TEST_F(Transfers, L2bmRoutesUpFollowTheirFormulas) {
  const std::vector<LongWords> in = fillL1bms(Double);
  run("l2bm@6 $lb0 $lc0\nl2bmrdfadd $lb0 $lc64\nl2bmd $lb0 $lc256\nl2bmr2lbor $lb0 $lc512");
  const LongWords out = get("$lc0n1c1", 768);
  for (unsigned i = 0; i < 64; ++i) {
    LongWords terms;
    for (const LongWords &l1bm : in)
      terms.push_back(l1bm[i]);
    ASSERT_EQ(out[i], in[6][i]);
    ASSERT_EQ(out[64 + i], alignedSum(Double, terms, Double));
  }
  for (unsigned i = 0; i < 256; ++i) {
    const unsigned pair = i % 64 / 16 * 2;
    const unsigned offset = i / 64 * 16 + i % 16;
    ASSERT_EQ(out[256 + i], in[i % 64 / 8][i / 64 * 8 + i % 8]);
    ASSERT_EQ(out[512 + i], in[pair][offset] | in[pair + 1][offset]);
  }
}

TEST_F(Transfers, MulticastReachesTheL1bsThatShareASendersBits) {
  const std::vector<LongWords> in = fillL1bms(Single);
  run("l2bmi@1/4 $lb0 $lb64");
  for (unsigned l1b = 0; l1b < 8; ++l1b)
    EXPECT_EQ(get(fmt::format("$lb64n1c1b{}", l1b), 64),
              l1b % 4 == 1 ? LongWords(64) : in[l1b / 4 * 4 + 1]);
}

TEST_F(Transfers, AnL2bmExpressionReadsBeforeItsStepWrites) {
  set("$lc0", {7});
  set("$lb0", {3});
  run("l2bmb $lc0 $lb0; l1bmp $lb0 $lr0v\nl2bm@0 $lb0 $lc64; l1bmm@0 $lr0 $lb0");
  EXPECT_THAT(get("$lc64n0c0", 1), ElementsAre(7));
  EXPECT_THAT(get("$lb0n0c0b0", 1), ElementsAre(3));
}

} // namespace
} // namespace crosslane::mncore
