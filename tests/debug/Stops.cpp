#include "debug/Debugger.h"

#include <regex>

namespace crosslane::cli {
namespace {

using Stops = Debugger;

const std::string bugs = "bugs.cu";
const std::string faults = "faults.cu";

TEST_F(Stops, AFaultStopsAtItsLineAndThenBecomesTheApisError) {
  const std::string text =
      session("--no-check " + faults, {"run a", "backtrace", "print t", "continue", "run t",
                                       "continue", "run w", "cuda thread 5", "continue"});
  EXPECT_TRUE(shows(
      text, {"Kernel fault: failed assertion", "thread (3,0,0)", "// assert", "#0  ", "fail (",
             "= 3\n", "cudaErrorAssert", "Kernel fault: trap", "// trap", "cudaErrorLaunchFailure",
             "SIGSEGV", "// write", "thread (3,0,0)", "thread (5,0,0)",
             at(faults, "write") + ", block (0,0,0), thread (3,0,0)", "cudaErrorIllegalAddress"}));
}

TEST_F(Stops, AFindingStopsInTheUsersFrameWithItsThreadInFocus) {
  const std::string text =
      session(bugs, {"run o", "backtrace", "print index", "print threadIdx.x", "print *data@3",
                     "cuda thread 7", "print threadIdx.x", "cuda thread 4", "next", "continue"});
  EXPECT_TRUE(
      shows(text, {at(bugs, "store"), "error: out-of-bounds write", "'data[20]'", "allocated here",
                   "block (2,0,0), thread (4,0,0)", "#0  ", "fill (", at(bugs, "store"), "= 20\n",
                   "= 4\n", "= {1, 2, 3}", "= 7\n", "// end", "done\n", "exited normally"}));
  EXPECT_THAT(text, Not(HasSubstr("#1 ")));
  EXPECT_THAT(text, Not(HasSubstr("SIGSEGV")));
}

TEST_F(Stops, FindingsCanBePassed) {
  for (const std::string &text : {session(bugs, {"set cuda memcheck off", "run o"}),
                                  session("--no-check " + bugs, {"run b"})}) {
    EXPECT_TRUE(shows(text, {"done\n", "exited normally"}));
    EXPECT_THAT(text, Not(HasSubstr("error:")));
  }
}

TEST_F(Stops, AFindingAboutWaitingThreadsFocusesTheOneThatItNames) {
  setenv("CROSSLANE_CHECK_DEADLOCK", "1", 1);
  const std::string text = session(
      bugs, {"run b", "continue", "run d", "print threadIdx.x", "info cuda threads", "continue"});
  unsetenv("CROSSLANE_CHECK_DEADLOCK");
  const std::regex sameThread(
      R"(such as (thread \(\d+,0,0\))[^]*focus to kernel split, block \(0,0,0\), \1)");
  EXPECT_TRUE(std::regex_search(text, sameThread)) << text;
  EXPECT_TRUE(shows(text, {"[barrier-divergence]", "exited normally", "[deadlock]",
                           "focus to kernel stick", "// spin", "= 5\n", "at barrier", "done\n"}));
}

TEST_F(Stops, TheHostsFindingsStopInItsOwnFrame) {
  const std::string text =
      session(bugs, {"run h", "backtrace", "print data[2]", "continue", "run c", "print bug",
                     "continue", "run l", "set cuda api_failures stop", "run l", "continue"});
  EXPECT_TRUE(shows(text, {"[host-pointer]", "main (", "// host", "= 3\n", "exited normally",
                           at(bugs, "copy"), "[out-of-bounds]", "'c'\n", "exited normally",
                           "exited normally", at(bugs, "launch"), "[api-misuse]", "main (",
                           "exited normally"}));
  EXPECT_THAT(text, Not(HasSubstr("SIGSEGV")));
  EXPECT_THAT(text, Not(HasSubstr("crosslane::")));
}

TEST_F(Stops, ARealCrashOfTheHostStillStops) {
  EXPECT_TRUE(shows(session(bugs, {"run s"}), {"fill\n", "received signal SIGSEGV", "// crash"}));
}

TEST_F(Stops, AnIdeIsToldTheKernelsFrameAtAFinding) {
  write("requests", "-exec-arguments o\n-exec-run\n-data-evaluate-expression index\n"
                    "-cuda-focus-query\n-exec-continue\n-gdb-exit\n");
  const std::string text = output("crosslane debug -nx --interpreter=mi3 bugs.cu <requests");
  EXPECT_THAT(text, ContainsRegex(R"(\*stopped[^{]*frame=\{[^{]*func="fill")"));
  EXPECT_TRUE(shows(text, {"[out-of-bounds]", R"(^done,value="20")",
                           R"x(blockIdx="(2,0,0)",threadIdx="(4,0,0)")x", "exited-normally"}));
}

} // namespace
} // namespace crosslane::cli
