#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

/// A copy of ./dev among stand-ins for the system's tools, which record how they are called.
class Dev : public Workspace {
protected:
  Dev() {
    for (const char *tool : {"apt-get", "sudo", "cmake", "ninja"})
      write(Path("tools") / tool, "#!/bin/sh\necho \"${0##*/} $*\" >>calls; cat; echo chatter");
    write("tools/id", "#!/bin/sh\necho 1000");
    write("tools/dpkg-query", "#!/bin/sh\nshift 3\nfor package; do\n"
                              "[ $package = make ] || printf installed:$package:; done");
    write("my checkout/build/release/prefix/bin/crosslane", "#!/bin/sh\nprintf '<%s>' \"$@\"; cat");
    output("cp \"$CHECKOUT/dev\" my*; chmod -R +x tools my*");
  }

  const std::string dev = "PATH=$PWD/tools:$PATH 'my checkout/dev' ";
};

TEST_F(Dev, RunInstallsWhatIsMissingAndLeavesTheStreamsToTheProgram) {
  const Outcome outcome = shell("echo input | " + dev + "run 'a b.cu' -- x");
  EXPECT_EQ(outcome.out, "<run><a b.cu><--><x>input\n");
  EXPECT_THAT(outcome.err, HasSubstr("dev: installing make\n"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("chatter")));
  EXPECT_THAT(
      output("cat calls"),
      testing::ContainsRegex("sudo .*apt-get install .* make\ncmake .*\nninja .* product\n"));
}

TEST_F(Dev, AFailedBuildIsShownAndNothingRuns) {
  write("tools/ninja", "#!/bin/sh\necho the cause; exit 1");
  EXPECT_THAT(complaint(dev + "run a.cu"), HasSubstr("the cause"));
}

TEST_F(Dev, SaysWhatToInstallWhenItCannot) {
  write("tools/sudo", "#!/bin/sh\nexit 1");
  EXPECT_THAT(complaint(dev + "test"), HasSubstr("apt-get install --no-install-recommends make"));
}

} // namespace
} // namespace crosslane::cli
