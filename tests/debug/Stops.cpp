#include "debug/Debugger.h"

namespace crosslane::cli {
namespace {

using Stops = Debugger;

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

TEST_F(Stops, AFindingIsPrintedInTheUsersFrame) {
  write("finds.cu", R"cu(#include <dlfcn.h>
int main() {
  cudaFree(nullptr);
  const auto report = (void (*)(const char *))dlsym(RTLD_DEFAULT, "crosslaneFinding");
  int local = 42;
  report(R"({"kind": "leak", "message": "a made-up leak"})"); // report
})cu");
  EXPECT_TRUE(shows(session("finds.cu", {"run", "print local", "continue", "set cuda memcheck off",
                                         "echo again\\n", "run"}),
                    {"a made-up leak [leak]", at("finds.cu", "report"), "= 42\n", "exited normally",
                     "again", "exited normally"}));
}

} // namespace
} // namespace crosslane::cli
