#include "mncore/mncl/Fixture.h"

namespace crosslane::mncl {
namespace {

constexpr const char *copyExamples = "cp \"$CHECKOUT\"/examples/mncore/saxpy* .; ";
constexpr const char *saxpyOutput = "2.5 * 100 + 1 = 251\n131072 of 131072 are right\n";

using Commands = Fixture;

TEST_F(Commands, HelloRunsWithNoHostAndLeavesNothing) {
  EXPECT_EQ(output("crosslane run \"$CHECKOUT/examples/mncore/hello.c\"; ls"),
            "Hello, world, from MN-Core 2!\nPE 3 holds {1, 3, 9, 0.25}\n"
            "PE    0 is the first of group 0\nPE 1024 is the first of group 1\n"
            "PE 2048 is the first of group 2\nPE 3072 is the first of group 3\n");
}

TEST_F(Commands, TheVendorsStepsBuildAProgramThatRunsOutsideTheEnvironment) {
  EXPECT_EQ(output(std::string(copyExamples) + R"sh(
    (eval "$(crosslane env)"
     mnclc saxpy.c -e saxpy -o saxpy.bin
     c++ -std=c++20 -Werror -c saxpy_host.cc $(pkg-config --cflags mncl)
     c++ saxpy_host.o -o host $(pkg-config --libs mncl)
     c++ saxpy_host.o -o bare -lmncl)
    ./host; CROSSLANE_DEVICE=nvidia ./bare)sh"), // The board needs no GPU, and opens none.
            std::string(saxpyOutput) + saxpyOutput);
}

TEST_F(Commands, RunAndBuildProvideTheBinaryThatTheHostOpens) {
  EXPECT_EQ(
      output(std::string(copyExamples) + "mv saxpy.c other.c; crosslane run other.c saxpy_host.cc"),
      saxpyOutput);
  EXPECT_EQ(output("mkdir out; crosslane build other.c saxpy_host.cc -o out/host; cd out; ./host"),
            saxpyOutput);
  write("saxpy.bin", "the vendor's");
  EXPECT_THAT(complaint("mv other.c saxpy.c; crosslane run saxpy.c saxpy_host.cc"),
              HasSubstr("refusing to overwrite 'saxpy.bin'"));
  EXPECT_THAT(complaint("crosslane run saxpy.c"), HasSubstr("takes arguments, so name its host"));
}

TEST_F(Commands, ACallThatMnclLacksIsNamedWhenLinking) {
  write("host.c", "#include <mncl/host/cl/cl.h>\nint main(void) { return clRetainSampler(0); }");
  EXPECT_THAT(complaint("crosslane run host.c"), HasSubstr("does_not_support_clRetainSampler"));
}

TEST_F(Commands, TheListingHasArrowsAndLines) {
  const cli::Outcome outcome =
      shell(std::string(copyExamples) + "CODEGEN_DUMP_VSM=1 mnclc saxpy.c; ls");
  EXPECT_THAT(outcome.err, testing::StartsWith("# === Dump vsm start ===\n"));
  EXPECT_THAT(outcome.err, ContainsRegex("\nfvfma [^\n]* -> [^\n]* # saxpy.c:12:"));
  EXPECT_THAT(outcome.err,
              HasSubstr("# === Dump vsm end ===\nmnclc: note: 'saxpy.c' compiles, but no "
                        "file was written"));
  EXPECT_THAT(outcome.out, Not(HasSubstr(".bin")));
  writeKernel("NO_MANGLING void k(void) {}");
  EXPECT_EQ(output("CODEGEN_DUMP_VSM=1 mnclc k.c -o k.bin 2>&1"),
            "# === Dump vsm start ===\n# === Dump vsm end ===\n");
}

TEST_F(Commands, MnclcTakesTheVendorsFlags) {
  write("include/word.h", "#define WORD \"flags\"");
  writeKernel("#include <word.h>\nNO_MANGLING void k(void) { printf(WORD \"%d\", N); }");
  EXPECT_EQ(
      output("mnclc -O size -O1 --mnir --no-unroll --allow_pe_args -t mncore2 -Iinclude -D N=3 "
             "k.c -o k.bin; crosslane run k.bin"),
      "flags3");
  EXPECT_THAT(output("mnclc --help"), HasSubstr("--fma-disabled"));
  EXPECT_THAT(complaint("mnclc k.c --dump-mnir"), HasSubstr("--dump-mnir is not supported"));
  EXPECT_THAT(complaint("mnclc k.c -t mncore1"), HasSubstr("mncore1"));
  EXPECT_EQ(shell("mnclc k.c --nonsense").status, 2);
  EXPECT_THAT(complaint("mnclc missing.c"), HasSubstr("cannot read 'missing.c'"));
  EXPECT_THAT(complaint("mnclc -Iinclude -DN=1 k.c -o k.c"), HasSubstr("refusing to overwrite"));
}

TEST_F(Commands, InspectShowsASourceAndItsBinaryAlike) {
  const std::string text = output(std::string(copyExamples) +
                                  "crosslane build saxpy.c -o k.bin; crosslane inspect k.bin");
  for (const char *part :
       {"kernel saxpy", "saxpy.c:7", "f32 a", "DRAM const f32 *x", "2048 long words"})
    EXPECT_THAT(text, HasSubstr(part));
  EXPECT_THAT(output("crosslane inspect saxpy.c"), testing::EndsWith(text.substr(text.find(':'))));
}

TEST_F(Commands, TheAssemblyThatInspectPrintsRunsAsVsm) {
  const std::string expected =
      printedBy(R"(crosslane_printf_pe(77, "%d", 3 * crosslane_pe_index());)");
  EXPECT_EQ(expected, "231");
  EXPECT_EQ(output("crosslane inspect --asm k.c >k.vsm; crosslane run k.vsm"), expected);
  write("bad.vsm", "nop\nfvadd $lr0v\n");
  EXPECT_THAT(complaint("crosslane run bad.vsm"), HasSubstr("bad.vsm:2: error"));
}

TEST_F(Commands, ByteOrderMarksCrlfAndOddPathsDoNoHarm) {
  write("my #1 at home/k 1.c", "\xef\xbb\xbf#include \"mncl/device/mncore2.h\"\r\n"
                               "NO_MANGLING void k(void) {\r\n  int unset;\r\n"
                               "  printf(\"%d\", unset + crosslane_pe_index());\r\n}\r\n");
  EXPECT_EQ(output("mnclc my*/*.c -o 'k 1.bin'; crosslane run 'k 1.bin'; crosslane run my*/*.c"),
            "00");
  EXPECT_THAT(shell("crosslane check my*/*.c").err, HasSubstr("my #1 at home/k 1.c:4:"));
}

TEST_F(Commands, AChangedHeaderIsCompiledAgain) {
  write("n.h", "#define N 1");
  EXPECT_EQ(printedBy("printf(\"%d\", N);", "#include \"n.h\""), "1");
  write("n.h", "#define N 22");
  EXPECT_EQ(output("crosslane run k.c"), "22");
}

using Checking = Fixture;

TEST_F(Checking, ARightProgramHasNoFindings) {
  const cli::Outcome outcome =
      shell(std::string(copyExamples) + "crosslane check saxpy.c saxpy_host.cc");
  EXPECT_EQ(outcome.out, saxpyOutput);
  EXPECT_THAT(outcome.err, HasSubstr("no findings"));
}

TEST_F(Checking, AnOverrunOfABufferIsAtTheKernelsLineAndKeepsTheResult) {
  const cli::Outcome outcome = shell(std::string(copyExamples) + R"(
    sed -i 's/VECTORS = 4/VECTORS = 5/' saxpy.c
    crosslane check saxpy.c saxpy_host.cc)");
  EXPECT_EQ(outcome.status, 66);
  EXPECT_EQ(outcome.out, saxpyOutput);
  for (const int line : {9, 10, 13})
    EXPECT_THAT(outcome.err,
                ContainsRegex(fmt::format("saxpy.c:{}:3: error: [^\n]*out-of-bounds", line)));
  EXPECT_THAT(outcome.err, HasSubstr("saxpy_host.cc:"));
}

TEST_F(Checking, OverrunsOfAllocationsAndUnsetMemoryAreAtTheirLines) {
  writeKernel(R"(NO_MANGLING void k(void) {
    L1BM f32 *small = __builtin_l1bm_malloc(128);
    L1BM f32 *blank = __builtin_l1bm_malloc(256);
    f32x4x2 v = 1;
    __builtin_l1bm_gather(&v, small);
    __builtin_l2bm_gather(small, __builtin_l2bm_malloc(64));
    __builtin_l1bm_distribute(blank, &v);
    printf("%g", v[0]);
  })");
  const cli::Outcome outcome = shell("crosslane check k.c");
  EXPECT_EQ(outcome.out, "0");
  EXPECT_THAT(outcome.err, ContainsRegex("k.c:6:5: error: [^\n]*'small'[^\n]*out-of-bounds"));
  EXPECT_THAT(outcome.err, ContainsRegex("k.c:7:5: error: [^\n]*out-of-bounds"));
  EXPECT_THAT(outcome.err, ContainsRegex("k.c:[89]:[0-9]+: [^\n]*uninitialized"));
}

} // namespace
} // namespace crosslane::mncl
