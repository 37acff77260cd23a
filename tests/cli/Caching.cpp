#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

class Caching : public Workspace {
protected:
  Caching() {
    write("late/value.h", "#define VALUE 1");
    write("a.c", programPrinting("VALUE", "#include \"value.h\""));
  }

  /// The pause lets files age past the clock's tick; a build is not stored before that.
  std::string run() const { return output("sleep 0.02; " + command); }

  const std::string command = "crosslane run -I early/deep -I late a.c";
};

TEST_F(Caching, ASecondRunNeedsNeitherCompilerNorLinker) {
  const std::string traced = "sleep 0.02; LD_DEBUG=files " + command;
  EXPECT_THAT(shell(traced).err, HasSubstr("libcrosslane-compiler"));
  const Outcome second = shell("touch a.c; TMPDIR=/nonexistent; export TMPDIR; " + traced);
  EXPECT_EQ(second.out, "1");
  EXPECT_THAT(second.err, Not(HasSubstr("libcrosslane-compiler")));
}

TEST_F(Caching, AnEditIsSeenThoughSizeAndTimeAreKept) {
  EXPECT_EQ(run(), "1");
  output("cp -p late/value.h old; sed -i s/1/2/ late/value.h; touch -r old late/value.h");
  EXPECT_EQ(run(), "2");
}

TEST_F(Caching, ANewHeaderThatShadowsAnOldOneIsSeen) {
  EXPECT_EQ(run(), "1");
  write("early/deep/value.h", "#define VALUE 2");
  EXPECT_EQ(run(), "2");
  write("value.h", "#define VALUE 3");
  EXPECT_EQ(run(), "3");
  output("rm -r value.h early");
  EXPECT_EQ(run(), "1");
}

TEST_F(Caching, AHeaderThatIsOnlyTestedForCounts) {
  write("late/value.h",
        "#if __has_include(\"x.h\")\n#define VALUE 5\n#else\n#define VALUE 6\n#endif");
  EXPECT_EQ(run(), "6");
  write("late/x.h", "");
  EXPECT_EQ(run(), "5");
  output("rm late/x.h");
  EXPECT_EQ(run(), "6");
}

TEST_F(Caching, FlagsAndSearchPathsCount) {
  write("b.c", programPrinting("N"));
  write("other/value.h", "#define VALUE 4");
  EXPECT_EQ(output("sleep 0.02; crosslane run -DN=1 b.c; crosslane run -DN=2 b.c; "
                   "CPATH=late crosslane run a.c; CPATH=other crosslane run a.c"),
            "1214");
}

TEST_F(Caching, ARebuiltLibraryIsLinkedAgain) {
  write("n.c", "int n = N;");
  write("b.c", programPrinting("n", "extern int n;"));
  EXPECT_EQ(output("for n in 1 2; do crosslane build -DN=$n n.c -o libn.a; "
                   "crosslane run b.c -L. -ln; crosslane run b.c libn.a; done"),
            "1122");
}

TEST_F(Caching, DamagedEntriesAreRebuilt) {
  for (const char *damage : {"truncate -s -1", "truncate -s 0", "sed -i s/a/b/g"}) {
    EXPECT_EQ(run(), "1");
    output(std::string("find \"$CROSSLANE_CACHE_DIR\" -type f -exec ") + damage + " {} +");
  }
  EXPECT_EQ(run(), "1");
}

TEST_F(Caching, ACacheThatCannotBeWrittenOnlyCostsTime) {
  // Not even root can make a folder inside a file.
  const Outcome outcome = shell("CROSSLANE_CACHE_DIR=a.c/cache " + command +
                                "; unset CROSSLANE_CACHE_DIR XDG_CACHE_HOME HOME; " + command);
  EXPECT_EQ(outcome.out, "11");
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Caching, ManyRunsMayFillItAtOnce) {
  EXPECT_EQ(output("sleep 0.02; for i in 1 2 3 4 5 6; do " + command + " & done; wait"), "111111");
  EXPECT_EQ(run(), "1");
}

} // namespace
} // namespace crosslane::cli
