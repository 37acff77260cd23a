#include "debug/Debugger.h"

namespace crosslane::cli {
namespace {

using Threads = Debugger;

const std::string mirror = "mirror.cu";

TEST_F(Threads, StepsStayWithTheThreadWhileOthersPassItsBreakpoint) {
  const std::string text =
      session(mirror, {"break " + at(mirror, "store") + " if threadIdx.x >= 5", "run", "step",
                       "finish", "next", "step", "step", "next", "step", "print t", "print other",
                       "info breakpoints", "continue"});
  EXPECT_TRUE(shows(text, {"thread (5,0,0)", "// twice", "Value returned is $1 = 10", "// extra",
                           "// barrier", "// load", "// shuffle", "// last", "= 5\n", "= 122\n",
                           "stop only if threadIdx.x >= 5\n", "block (1,0,0), thread (5,0,0)"}));
  EXPECT_THAT(text, Not(HasSubstr("thread (6,0,0)")));
}

TEST_F(Threads, TheFocusMovesToAWaitingThreadAndTheResultIsUnharmed) {
  const std::string text = session(
      mirror, {"tbreak " + at(mirror, "load"), "run", "info cuda threads", "info cuda blocks",
               "info cuda kernels", "cuda block 0 thread (40,0,0)", "print t", "print threadIdx.x",
               "print twice(t)", "info cuda threads", "cuda warp 0 lane 9", "cuda thread",
               "backtrace", "cuda thread 0", "print t", "cuda thread 63", "continue"});
  EXPECT_THAT(text, ContainsRegex(R"(\* mirror +\(0,0,0\) +\(0,0,0\) +\(0,0,0\) +1 +running .* )" +
                                  line(mirror, "load")));
  EXPECT_THAT(text, ContainsRegex(R"(\(1,0,0\) +\(63,0,0\) +63 +at barrier .* )" +
                                  line(mirror, "barrier")));
  EXPECT_THAT(text, ContainsRegex(R"(\* mirror +\(0,0,0\) +\(40,0,0\) +\(40,0,0\) +1 )"));
  EXPECT_THAT(text, ContainsRegex(R"(\* mirror +\(2,1,1\) +\(64,1,1\))"));
  EXPECT_TRUE(shows(text, {"thread (40,0,0), warp 1, lane 8", "// barrier", "= 40\n", "= 40\n",
                           "= 80\n", "\nkernel mirror, block (0,0,0), thread (9,0,0)", "#0  ",
                           "// load", "= 0\n", "sum 20164\n"}));
}

TEST_F(Threads, AThreadThatHasNotRunCanBeStepped) {
  EXPECT_TRUE(shows(session(mirror, {"break mirror", "run", "cuda thread 50", "print scale.shift",
                                     "next", "next", "until " + line(mirror, "last"), "print t",
                                     "print other", "delete", "next", "next"}),
                    {"thread (50,0,0)", "= 7\n", "// first", "// store", "// last", "= 50\n",
                     "= 77\n", "sum 20164\n"}));
}

TEST_F(Threads, BlocksThatRunAtOnceCanEachHaveTheFocus) {
  const std::string waits = "waits.cu";
  EXPECT_TRUE(
      shows(session(waits, {"tbreak " + at(waits, "release"), "run", "info cuda blocks",
                            "cuda block 0 thread 2", "print blockIdx.x * 10 + t",
                            "cuda block 1 thread 1", "print blockIdx.x * 10 + t", "continue"}),
            {"  handOver (0,0,0)", "* handOver (1,0,0)", "// wait", "= 2\n", "// barrier", "= 11\n",
             "exited normally"}));
}

TEST_F(Threads, AnInterruptShowsWhereAKernelHangs) {
  EXPECT_TRUE(
      shows(session("waits.cu -- hang", {"run", "backtrace", "set var flag = 1", "continue"}),
            {"SIGINT", "[Switching focus to kernel hang", "#0  ", "hang (", "// hang",
             "exited normally"}));
}

TEST_F(Threads, AFocusThatCannotBeHadIsRefusedWithTheReason) {
  EXPECT_TRUE(shows(
      session(mirror, {"cuda thread 1", "info cuda threads",
                       "break " + at(mirror, "last") + " if t == 40", "run", "cuda thread 64",
                       "cuda thread 0", "cuda block 1", "cuda block 2", "cuda sm 1", "print t"}),
      {"No kernel is running", "No kernel is running", "There is no thread (64)",
       "Thread (0,0,0) has exited", "Block (1,0,0) is not running", "There is no block (2)",
       "Cannot read 'sm 1'", "= 40\n"}));
}

} // namespace
} // namespace crosslane::cli
