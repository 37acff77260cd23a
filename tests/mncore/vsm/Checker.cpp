#include "Rig.h"
#include "tools/findings/Finding.h"

#include <filesystem>
#include <fstream>

namespace crosslane::mncore {
namespace {

using testing::IsEmpty;

/// A process has one log, so the tests share a folder.
const std::filesystem::path &logFolder() {
  static const struct Folder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("vsm-check-{}", getpid());
    Folder() { std::filesystem::create_directory(path); }
    ~Folder() { std::filesystem::remove_all(path); }
  } folder;
  return folder.path;
}

constexpr std::string_view upload = "l1bmd $lr0v $lb0\nl2bm@0 $lb0 $lc0\nmvp/n64 $lc0@.0 $d0\n";

class Checker : public testing::Test {
protected:
  Checker() {
    setenv(findings::folderVariable, logFolder().c_str(), 1);
    board.emplace();
    unsetenv(findings::folderVariable);
  }

  /// Each finding as its kind and its lines, which count in the text as it is given.
  std::vector<std::string> check(std::string_view text, Launch launch = {}) {
    static int programs = 0;
    const std::string file = fmt::format("{}.vsm", ++programs);
    launch.dump = launch.print = [](std::string_view) {};
    board->run(*assemble(text, file, {.checksHazards = false}), launch);
    std::vector<std::string> summaries;
    std::ifstream log(logFolder() / findings::logName);
    log.seekg(logged);
    for (std::string line; std::getline(log, line); logged += line.size() + 1) {
      const findings::Finding finding = findings::fromLogLine(line);
      std::string summary = finding.severity == findings::Severity::Warning
                                ? "doubtful " + finding.kind
                                : finding.kind;
      for (const findings::Location &location : finding.locations)
        summary += fmt::format(" {}", location.places[0].line);
      if (!finding.kind.empty() && std::ranges::count(summaries, summary) == 0) {
        summaries.push_back(summary);
        last = finding;
      }
    }
    return summaries;
  }

  Launch withBuffer(bool isWritten) {
    for (unsigned group = 0; isWritten && group < groupCount; ++group)
      board->writeDram(group, 1024, LongWords(128));
    return {.kernel = "k", .arguments = {{{1024, {128, 128, 128, 128}}}}};
  }

  static inline size_t logged = 0;
  std::optional<Board> board;
  findings::Finding last;
};

TEST_F(Checker, AnOverrunIsReportedAtItsSourceLineAndOnlyThere) {
  EXPECT_THAT(check("#@dram x 0 input\n"
                    "mvp/n256i01 $d64 $lc0@.0 #@ uses x at dir:a/k.c:12:3\n"
                    "nop; wait i01\n"
                    "mvp/n128i01 $lc128@.0 $d0 #@ uses -,x",
                    withBuffer(true)),
              ElementsAre("out-of-bounds 12"));
  EXPECT_EQ(last.message,
            "read past the end of 'input', which has 128 long words in group 0's DRAM");
  EXPECT_EQ(last.locations[0].label, "192 long words outside it are read here, from long word 128");
  EXPECT_EQ(last.locations[0].places[0].file, "dir:a/k.c");
  EXPECT_EQ(last.locations[0].places[0].column, 3);
  EXPECT_EQ(last.kernel, "k");
  EXPECT_EQ(last.memory.offset, 1024);
}

TEST_F(Checker, AllocationsAreGuardedOnBothSides) {
  EXPECT_THAT(check("#@l2bm a 64 64 stage at k.c:40\n#@l1bm b 0 255 tile at k.c:41\n"
                    "l2bmb $lc64 $lb0 #@ uses a,b\n"
                    "l1bmd $lb0 $lr0v #@ uses b\n"
                    "l2bm@0 $lb0 $lc48 #@ uses b,a"),
              ElementsAre("out-of-bounds 4 41", "out-of-bounds 5 40"));
  EXPECT_THAT(last.message, HasSubstr("write before the start of 'stage'"));
}

TEST_F(Checker, PlainAddressesAreCheckedAgainstTheBuffers) {
  EXPECT_THAT(check("mvp/n128 $d64@0 $p0@0\nmvp/n128 $d960@0 $p0@0\nmvp/n128 $d1088@0 $p0@0",
                    {.buffers = {{1024, {128}}}}),
              ElementsAre("out-of-bounds 2", "out-of-bounds 3"));
}

TEST_F(Checker, AResultOfUnwrittenMemoryIsReportedWhereItWasRead) {
  EXPECT_THAT(check("#@dram x 0 input\n"
                    "mvb2/n64i01 $d0 $lc512 #@ uses x\n"
                    "l2bmb $lc512 $lb512; wait i01\n"
                    "l1bmm $lb512 $nowrite\n"
                    "fvadd $lbf $lbf $lr0v\n" +
                        std::string(upload),
                    withBuffer(false)),
              ElementsAre("uninitialized 2 8"));
  EXPECT_THAT(last.message, HasSubstr("'input' in DRAM"));
}

TEST_F(Checker, MarksPassThroughEveryUnit) {
  for (const std::string_view steps :
       {"linc $lm0 $lr0", "msl $lm0 $nowrite\nlinc $aluf $lr0", "gbfn $lm0 $lr0",
        "hvpassar $lm0 $lr0", "dvpassa $m0e $lr0", "gmmul $lx $ls0 $lr0", "dmmulu $lx $ls0 $lr0",
        "fmwrite $lm0 $ly0\nfmread $ly0 $nowrite\nlinc $mreadf $lr0",
        "l1bmrhmax $lm0 $lbi\nl1bmm $lbi $lr0", "lpassa $lm0 $omr1\nlpassa $ls0 $lr0/$imr1",
        "lpassa/$imr9 $ls0 $lr0", "linc $lmt0 $lr0"}) {
    const auto found = check(fmt::format("zero $lls0 $lr0 $t\n{}\nd get $lr0n0c0b0m0p0 1", steps));
    EXPECT_THAT(found, ElementsAre(testing::StartsWith("uninitialized 2"))) << steps;
  }
}

TEST_F(Checker, LanesAndValuesThatNothingUsesRaiseNoAlarm) {
  EXPECT_THAT(check("d set $lm0n0c0b0m0p0 1 l1\n"
                    "ladd $lm0v $lm0v $lr0v\n"
                    "lxor $ln0 $ln0 $lr8\n"
                    "lpassa $subpeid $omr1\n"
                    "zero $ls0/$imr1\n"
                    "d get $ln0 1\n"
                    "d printf n0c0b0m0p0 \"%d%d%d\" $lr0 $lr8 $ls0"),
              IsEmpty());
  EXPECT_THAT(check("d printf n0c0b0m0p1 \"%d\" $ls0"), ElementsAre("uninitialized 1"));
}

TEST_F(Checker, ACopyOfUnwrittenMemoryIsJudgedByWhatItCarries) {
  EXPECT_THAT(check(upload), ElementsAre("uninitialized 1 3"));
  EXPECT_THAT(check("lpassa $subpeid $omr1\nzero $lr0v/$imr1\n" + std::string(upload)),
              ElementsAre("doubtful uninitialized 3 5"));
  EXPECT_THAT(check("zero $lr0v\n" + std::string(upload)), IsEmpty());
  EXPECT_THAT(check("mvp/n64i01 $d4096 $lc0@.0\nnop; wait i01\nmvp/n64 $lc0@.0 $d8192"), IsEmpty());
}

TEST_F(Checker, AReleasedBufferIsUnwrittenAgain) {
  constexpr std::string_view text =
      "mvb/n64i01 $d1024 $lc0\nnop; wait i01\nmvrliadd/n64 $lc0 $p0@0";
  withBuffer(true);
  EXPECT_THAT(check(text), IsEmpty());
  board->discardDram(2, 1024, 128);
  EXPECT_THAT(check(text), ElementsAre("uninitialized 1 3"));
}

TEST_F(Checker, DataMustWaitForItsTransfer) {
  withBuffer(true);
  const auto between = [&](std::string_view first, std::string_view wait, std::string_view second) {
    return check(fmt::format("d set $lc0 64 {}\n{}\n{}\n{}",
                             fmt::join(std::vector<std::string>(64, "l0"), ""), first, wait,
                             second));
  };
  constexpr std::string_view down = "mvb2/n64i05 $d1024 $lc0";
  constexpr std::string_view up = "mvp/n64i05 $lc0@.0 $d0";
  constexpr std::string_view read = "l2bmb $lc0 $lb0";
  EXPECT_THAT(between(down, "nop/100", read), ElementsAre("race 4 2"));
  EXPECT_EQ(last.hint, "put 'nop; wait i05' before this use");
  EXPECT_THAT(between(down, "nop; wait i04", read), ElementsAre("race 4 2"));
  EXPECT_THAT(between(down, "nop; wait i05", read), IsEmpty());
  EXPECT_THAT(between(down, "", "l2bmb $lc64 $lb0"), IsEmpty());
  EXPECT_THAT(between(down, "", "l2bmb $lc0 $lb0; wait i05"), IsEmpty());
  EXPECT_THAT(between(down, "", up), ElementsAre("race 4 2"));
  EXPECT_THAT(between(up, "", read), IsEmpty());
  EXPECT_THAT(between(up, "", "l2bm@0 $lb0 $lc48"), ElementsAre("race 4 2"));
  // Transfers of one kind end in order.
  EXPECT_THAT(
      between("mvb2/n64 $d1024 $lc0", "mvb2/n64i05 $d1024 $lc64", "l2bmb $lc0 $lb0; wait i05"),
      IsEmpty());
}

} // namespace
} // namespace crosslane::mncore
