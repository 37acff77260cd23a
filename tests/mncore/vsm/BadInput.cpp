#include "Rig.h"

namespace crosslane::mncore {
namespace {

using BadInput = Rig;

constexpr std::pair<std::string_view, std::string_view> mistakes[] = {
    // Opcodes.
    {"fvdiv $lm0 $ln0 $lr0", "unknown instruction 'fvdiv'"},
    {"c 0 0 i01", "DMA statement 'c' is not supported"},
    {"fadd $lm0 $ln0 $lr0", "one of the letters 'lis'"},
    {"ufmax $lm0 $ln0 $lr0", "no unsigned form"},
    {"dvfma $lm0 $ln0 $lr0 $ls0", "takes two steps"},
    {"gvmul $lm0 $ln0 $lr0", "for matrices alone"},
    {"hbfn $lm0 $lr0", "needs the fraction's length"},
    {"hbfe/5 $lm0 $lr0", "from 6 to 9"},
    {"l1bmrfiadd $lm0 $lb0", "expected a reduction"},
    {"nop/0", "from 1 to"},
    {"nop/99999999999999999999", "from 1 to"},
    // Operands.
    {"ladd $lm0", "expected a source"},
    {"linc $lm0", "expected a destination"},
    {"linc $lq0 $lr0", "expected a PE's operand"},
    {"linc $lm1 $lr0", "multiples of 2"},
    {"linc $llm0v2 $lr0", "multiples of 4"},
    {"linc $lm[0,2,4] $lr0", "expected ','"},
    {"linc $lm0x $lr0", "expected an address"},
    {"linc $lm0 $lr0z", "unexpected 'z'"},
    {"linc $lm0 $aluf", "cannot be written"},
    {"linc $lmb $lr0", "cannot be read"},
    {"ladd $lm0 $peid $lr0", "ALU's first source"},
    {"fvpassa $mreadf $lr0", "ALU's first source"},
    {"linc -$lm0 $lr0", "negated"},
    {"fmmul $lx $lm0e $lr0", "cannot be widened"},
    {"fvpassa $llm0r $lr0", "cannot be rounded"},
    {"zero $nowrite $lr0", "only destination"},
    {"zero $omr16", "from 1 to 15"},
    {"l1bmp $lb0 $omr1", "only the ALU and the MAU"},
    {"zero $llr0/1000", "'ll' mask"},
    {"zero $lr0/10", "expected a mask"},
    {"imm s\"0x8000\" $r0", "from 0 to 32767"},
    {"imm ui\"-1\" $r0", "expected the immediate's magnitude"},
    {"imm f\"1.5x\" $r0", "not a float"},
    {"imm d\"1\" $r0", "expected an immediate"},
    {"fmwrite $lm0 $llx0", "only halves"},
    {"hmread $lx0 $llr0", "two columns"},
    {"gmmul $lx0 $lm0 $lr0", "whole matrix register"},
    // Transfers.
    {"l1bmd $lb32 $lr0", "multiple of 64"},
    {"l1bmd $llb0 $llr0", "not $llb"},
    {"l1bmm $llb0 $lr0", "two long words wide"},
    {"l1bmp $llb60 $llr0", "must not cross"},
    {"l1bmm4@4 $lr0 $lb0", "from 0 to 3"},
    {"l1bmrdfadd $llr0 $llb0", "only reductions of singles"},
    {"l2bmb2 $lc16 $lb0", "multiple of 64"},
    {"l2bmb@[0,3] $lc0 $lb0", "every L1B whose number"},
    {"l2bmi@0/7 $lb0 $lb0", "does not send"},
    {"mvp/n100 $p0@0 $d0@0", "multiple of 64"},
    {"mvp/n0x10000000 $p0@0 $d0@0", "from 1 to 1048576"},
    {"mvp $p0@0 $d0@0", "needs a size"},
    {"mvp/n64i1 $p0@0 $d0@0", "a tag such as"},
    {"mvp/n64 $p0@4 $d0@0", "from 0 to 3"},
    {"mvb2/n64 $p0@0 $lc0", "it takes '$d $lc'"},
    {"mvr2fmax/n64 $lc0@0 $p0@1", "within a group"},
    {"mvp/n64 $p0@0 $d0@0; nop", "line of its own"},
    // One step.
    {"zero $lr0; zero $ls0", "only one ALU expression"},
    {"l2bmb $lc0 $lb0; l2bmdars $lc0@.0 $dar0", "only one L2BM expression"},
    {"l1bmd $lb0 $lr0; l1bmd $ls0 $lb256", "through $lbi"},
    {"zero $lr0; nop", "only with wait"},
    {"wait i01", "must share a step"},
    {"nop; wait i00", "i00"},
    {"zero $lr0;; zero $ls0", "expected an instruction"},
    {"zero $lr0; fvpassa $lm0 $lr2", "GRF0 is written twice"},
    {"ladd $lr0 $lr2 $ls0", "same addresses"},
    {"linc $lm0v $lm2v", "read and write LM0"},
    {"imm i\"1\" $lm0", "cannot use LM0"},
    {"zero $lr0/1000 $ls0/0100", "masks must be the same"},
    {"zero/1000 $lr0; fvpassa/1000 $lm0 $ls0", "only one opcode"},
    {"fvpassa $lm0 $lr0; fmwrite $lm0 $lx0; fmread $ly0 $ls0", "only two of"},
    {"fvpassa $lm0 $lr0; gmwrite $lm0 $lx0", "same precision"},
    {"gmmul $lx $lm0 $lr0; gmwrite $lm0 $lx0", "only once"},
    {"fvmul $lm0 $ln0 $lr0; fmwrite $lm0 $lx0", "second source"},
    // Debug statements and annotations.
    {"d put $lm0 1", "get, set or printf"},
    {"d getd $m0 1", "too short"},
    {"d get $lm0n4 1", "from 0 to 3"},
    {"d get $lr0 257", "from 1 to 256"},
    {"d set $lm0 2 l1", "should have 2"},
    {"d set $lm0 1 123", "16 hexadecimal digits"},
    {"d set $lm0 1 s123456789_0", "expected '_'"},
    {"d set $d0 1 l0", "cannot write PDM, DRAM"},
    {"r 4 0 1 l0", "a group must be"},
    {"d printf \"%s\" $r0", "no conversion '%s'"},
    {"d printf \"%n\" $r0", "no conversion '%n'"},
    {"d printf \"%99999d\" $r0", "from 0 to 4096"},
    {"d printf \"%d\"", "more conversions"},
    {"d printf \"\" $r0", "no conversion for"},
    {"d printf \"%d\" $r0v", "a word or a long word"},
    {"d printf \"open", "no closing quote"},
    {R"(d printf "\8")", "one of C's escapes"},
    {"zero $lr0 #@ uses x", "no region 'x'"},
    {"zero $lr0 #@ uses -", "more regions"},
    {"zero $lr0 #@ low 0", "need an imm"},
    {"zero $lr0 #@ at nowhere", "FILE:LINE"},
    {"#@l1bm a 8000 200 a", "from 0 to 192"},
};

TEST_F(BadInput, EachMistakeIsNamedAtItsLine) {
  for (const auto &[line, message] : mistakes)
    EXPECT_THAT(errorOf(fmt::format("nop\n{}\nnop\n", line)),
                testing::AllOf(testing::StartsWith("test.vsm:2: error: "), HasSubstr(message)))
        << line;
}

TEST_F(BadInput, ListsOfAddressesNeedFlatMode) {
  EXPECT_THAT(errorOf("zero $lr[0,2,4,6]", {.allowsFlatAddresses = false}),
              HasSubstr("--instruction-mode flat"));
}

TEST_F(BadInput, ARegionIsDeclaredOnceAndFitsItsOperand) {
  EXPECT_THAT(errorOf("#@dram a 0 x\n#@dram a 1 y"), HasSubstr("declared twice"));
  EXPECT_THAT(errorOf("#@dram a 0 x\nl1bmp $lb0 $lr0 #@ uses a"), HasSubstr("'x' is in DRAM"));
}

TEST_F(BadInput, MessagesAreShortAndPrintable) {
  const std::string message = errorOf("\x1b[2J" + std::string(100000, 'x'));
  EXPECT_LT(message.size(), 300);
  EXPECT_EQ(message.find('\x1b'), std::string::npos);
}

TEST_F(BadInput, OtherEditorsTextIsWelcome) {
  EXPECT_EQ(run("\xef\xbb\xbf\timm i\"5\"\t$r0 ; \r\n\r\n#@someone \xe3\x81\x82\r\nd printf "
                "n0c0b0m0p0 \"%d\" $r0 ! \"\r\nquit\r\njunk"),
            "5");
  EXPECT_EQ(run("# Old Macs\rimm i\"6\" $r0\rd printf n0c0b0m0p0 \"%d\" $r0\r"), "6");
  EXPECT_EQ(run(""), "");
}

TEST_F(BadInput, DamagedProgramsAreRefusedOrRun) {
  constexpr std::string_view lines[] = {
      "l1bmr4ffaddr $llmt16v4e $lb48; l1bmm4/ll0101 $llbi $llr[0,4,8,12]/ll0101",
      "hmfmar/$imr2 $ly -$ln2v4j1 $te $ls510v $omr1; hmwrite $llr0vr $llx14",
      "l2bmrhmax@[1,5] $lb8176 $lc32752; l2bmdarw; uslsr $peid $lm0 $nb",
      "mvr4sand/n128nd3i0f $lc32700 $di1023",
      "d getbh $llb8190n3c1b7 2",
      "d printf n0c0b0m0 \"%+08.3hf %#lx\\101\" $m4095 $ls0"};
  constexpr std::string_view alphabet = "0123456789lmnrstvxy$/@.,;[]- ";
  int ran = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string line(lines[trial % std::size(lines)]);
    for (int change = 0; change <= trial % 2; ++change)
      line.replace(random() % line.size(), random() % 2, random() % 2,
                   alphabet[random() % alphabet.size()]);
    if (const std::string error = errorOf(line); !error.empty()) {
      ASSERT_THAT(error, testing::StartsWith("test.vsm:1: error: "));
    } else if (line != lines[trial % std::size(lines)] || trial < 60) {
      run(line);
      ++ran;
    }
  }
  EXPECT_GT(ran, 100);
}

} // namespace
} // namespace crosslane::mncore
