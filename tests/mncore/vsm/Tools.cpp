// assemble3 and gpfn3_package_main, through a shell.
#include "Rig.h"

#include <filesystem>

namespace crosslane::mncore {
namespace {

class Tools : public testing::Test {
protected:
  Tools() { std::filesystem::create_directory(folder); }
  ~Tools() override { std::filesystem::remove_all(folder); }

  /// What the script prints on both streams, then its status if that is not zero.
  [[nodiscard]] std::string shell(std::string_view script) const {
    const std::string command =
        fmt::format("cd '{}'; PATH='{}':$PATH; E='{}/examples/mncore'; ({}) 2>&1 || echo status $?",
                    folder.string(), TOOLS, CHECKOUT, script);
    FILE *pipe =
        popen(command.c_str(), "r"); // NOLINT(bugprone-command-processor): as a user would.
    std::string output;
    for (int next = std::fgetc(pipe); next != EOF; next = std::fgetc(pipe))
      output += static_cast<char>(next);
    pclose(pipe);
    return output;
  }

  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("vsm-tools-{}", getpid());
};

TEST_F(Tools, FilesGoThroughBothPrograms) {
  EXPECT_EQ(shell(R"(printf 'lpassa $subpeid $lm0\nd getd $lm0n0c0b0m0p3 1\n' > a.vsm
                     assemble3 a.vsm > a.asm && gpfn3_package_main -i a.asm -d dump && echo done && cat dump)"),
            "done\nDEBUG-LM0(n0c0b0m0p3,0):(0) (0x0000000000000003) #d getd $lm0n0c0b0m0p3 1\n");
}

TEST_F(Tools, AListingHasALineForEachSlot) {
  EXPECT_EQ(
      shell(
          R"(printf 'nop/2; wait i01\nmaskr 24\nzero $lr0 # c\nmask 0\nzero $lr0\nmvnop\n' | assemble3)"),
      "j nop; wait i01\nj nop\nj maskr 24; zero $lr0\nj zero $lr0\nm mvnop\n");
}

TEST_F(Tools, AJudgeMayKeepOnlyTheInstructionsAndAddItsOwnLines) {
  EXPECT_THAT(shell(R"({ echo 'd set $lm0 1 l7 # values=[7]'
                         printf 'maskn 20\nlinc $lm[0,0,0,0] $ln0v\n' | assemble3 --instruction-mode flat | grep '^[jm] '
                         echo 'd getd $ln0n0c0b0m0p0 2'
                       } | gpfn3_package_main --offchip-memory-init zero >/dev/null)"),
              testing::ContainsRegex("0000\\).*0008\\)"));
}

TEST_F(Tools, DirtyMemoryIsNotZero) {
  EXPECT_THAT(shell("echo 'd getd $lm0n0c0b0m0p0 1' | gpfn3_package_main --dirty"),
              testing::ContainsRegex("\\(0x0*[1-9a-f]"));
}

TEST_F(Tools, FailuresSayWhatIsWrong) {
  EXPECT_EQ(shell("echo 'zero $q' > a.vsm; assemble3 a.vsm"),
            "a.vsm:1: error: expected a PE's operand, not '$q'\n    1 | zero $q\nstatus 1\n");
  EXPECT_EQ(shell("assemble3 absent.vsm"),
            "assemble3: error: absent.vsm: No such file or directory\nstatus 1\n");
  EXPECT_THAT(shell("assemble3 ."), HasSubstr("Is a directory"));
  EXPECT_THAT(shell("assemble3 /dev/zero"), HasSubstr("not a text"));
  EXPECT_THAT(shell("echo nop | assemble3 > /dev/full"), HasSubstr("No space left"));
  EXPECT_THAT(shell("assemble3 --loader"), HasSubstr("--loader"));
  EXPECT_THAT(shell("echo 'zero $lr0' | gpfn3_package_main"),
              HasSubstr("not the output of assemble3"));
  EXPECT_THAT(shell("echo 'j 00af31 7c' | gpfn3_package_main"), HasSubstr("machine code"));
}

TEST_F(Tools, TheExamplesPrintWhatTheyPromise) {
  EXPECT_EQ(
      shell("assemble3 $E/hello.vsm | gpfn3_package_main"),
      "Hello from PE 0 of MAB 1: 4 squared is 16\nHello from PE 1 of MAB 1: 5 squared is 25\n"
      "Hello from PE 2 of MAB 1: 6 squared is 36\nHello from PE 3 of MAB 1: 7 squared is 49\n");
  EXPECT_EQ(shell("assemble3 $E/sum.vsm | gpfn3_package_main"), "0 + 1 + ... + 4095 = 8386560\n");
}

} // namespace
} // namespace crosslane::mncore
