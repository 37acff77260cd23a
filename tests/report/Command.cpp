#include "report/LoggedRun.h"

namespace crosslane::cli {
namespace {

using CheckCommand = LoggedRun;

/// Shell code that waits until the file has the text.
std::string await(const std::string &text, const std::string &file) {
  return "for _ in $(seq 600); do grep -qs '" + text + "' " + file +
         " && break; sleep 0.05; done\n";
}

TEST_F(CheckCommand, ErrorsGiveStatus66AndAreCountedApartFromWarnings) {
  Finding warning = race();
  warning.severity = findings::Severity::Warning;
  const Outcome outcome = check({race(), errorAt("sum.cu", 1), warning, race()});
  EXPECT_EQ(outcome.status, 66);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, EndsWith("\ncrosslane check: 2 errors, 1 warning\n"));
  EXPECT_EQ(check({warning}).status, 0);
}

TEST_F(CheckCommand, ACleanProgramKeepsItsStreamsArgumentsAndStatus) {
  stage("none", {});
  const Outcome outcome = shell(
      R"(echo in | crosslane check sh -c './emit none; cat; echo "$@"; exit 3' sh '$a b' --json)");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(outcome.out, "in\n$a b --json\n");
  EXPECT_EQ(outcome.err, "crosslane check: no findings\n");
}

TEST_F(CheckCommand, SaysSoWhenNothingWasChecked) {
  write("a.c", programPrinting("42"));
  const Outcome outcome = shell("mkdir tmp; TMPDIR=tmp crosslane check a.c; ls tmp");
  EXPECT_EQ(outcome.out, "42");
  EXPECT_THAT(outcome.err, HasSubstr("nothing was checked"));
}

TEST_F(CheckCommand, PassesItsSettingsToTheChecker) {
  EXPECT_EQ(output("crosslane check --nan --deadlock-timeout 7 "
                   "printenv CROSSLANE_CHECK_NAN CROSSLANE_CHECK_DEADLOCK"),
            "1\n7\n");
  EXPECT_EQ(shell("crosslane check --deadlock-timeout 0 true").status, 2);
}

TEST_F(CheckCommand, AMissingCommandIsAnErrorThatLeavesNoReport) {
  const Outcome outcome = shell("crosslane check --json r.json no-such-program");
  EXPECT_EQ(outcome.status, 127);
  EXPECT_THAT(outcome.err, HasSubstr("cannot run 'no-such-program'"));
  EXPECT_FALSE(exists(folder() / "r.json"));
}

TEST_F(CheckCommand, FindingsAppearWhileTheProgramRunsAndLaterRepeatsAtItsEnd) {
  stage("one", {race()});
  write("slow.sh", "./emit one\n" + await("error:", "err") + "./emit one; ./emit one");
  EXPECT_THAT(output("crosslane check sh slow.sh 2>err || cat err"),
              EndsWith("after line 1\nsum.cu:3:16: note: 2 more races between this line and "
                       "sum.cu:1 are not shown [race]\ncrosslane check: 1 error\n"));
}

TEST_F(CheckCommand, DiesByTheProgramsSignalAfterWritingItsReport) {
  EXPECT_EQ(output(R"(python3 -c 'import subprocess
print(subprocess.call(["crosslane", "check", "--json", "r.json", "sh", "-c", "kill -SEGV $$"]))')"),
            "-11\n");
  EXPECT_THAT(readFile(folder() / "r.json"), HasSubstr(R"("findings": [])"));
}

TEST_F(CheckCommand, ASignalReachesTheProgramAndTheReportIsStillWritten) {
  stage("one", {race()});
  EXPECT_EQ(output("mkdir tmp\n"
                   "TMPDIR=tmp crosslane check --json r.json sh -c './emit one; exec sleep 60' "
                   "2>err &\n" +
                   await("error:", "err") + "kill $!; wait $! || echo $?; ls tmp"),
            "66\n");
  EXPECT_THAT(readFile(folder() / "err"), HasSubstr("signal 15"));
  EXPECT_THAT(readFile(folder() / "r.json"), HasSubstr("data race"));
}

TEST_F(CheckCommand, AnEnclosingCheckLearnsWhatAnInnerOneFound) {
  stage("two", {race(), errorAt("sum.cu", 1)});
  const Outcome outcome =
      shell("crosslane check sh -c 'crosslane check --ignore race ./emit two 2>inner; true'");
  EXPECT_EQ(outcome.status, 66);
  EXPECT_THAT(outcome.err, EndsWith("^ here\ncrosslane check: 1 error\n"));
  EXPECT_THAT(readFile(folder() / "inner"), EndsWith("1 error, 1 suppressed\n"));
}

TEST_F(CheckCommand, ADamagedLogLineIsOwnedUpToAndCostsNoOther) {
  write("log", "{\"kind\": \"ra\n" + toLogLine(race()));
  const Outcome outcome = shell("crosslane check ./emit log");
  EXPECT_EQ(outcome.status, 66);
  EXPECT_THAT(outcome.err, HasSubstr("cannot read 1 line"));
}

TEST_F(CheckCommand, RefusesBadOutputsBeforeTheProgramRuns) {
  write("known", "race:*\n");
  write("data.inc", "7");
  write("a.c", "int main(void) { return\n#include \"data.inc\"\n; }");
  for (const char *options :
       {"--json no/folder/r.json", "--sarif .", "--json sum.cu", "--json emit",
        "--json r --sarif ./r", "--suppress known --json known", "--suppress missing"})
    EXPECT_THAT(complaint(std::string("crosslane check ") + options + " echo ran"),
                StartsWith("crosslane: error: "));
  EXPECT_THAT(complaint("crosslane check a.c --json data.inc"), HasSubstr("refusing"));
  EXPECT_EQ(output("cat known data.inc"), "race:*\n7");
}

using Suppression = LoggedRun;

TEST_F(Suppression, MatchesAFileALineAFunctionOrAKernel) {
  for (const char *rule : {"race:sum.cu", "race:*.cu:1", "*:sum", "race : reduce # Known."}) {
    write("known", std::string("\xEF\xBB\xBF# Ours\r\n\r\n") + rule + "\r\n");
    const Outcome outcome = check({race(), race()}, "--suppress known");
    EXPECT_EQ(outcome.status, 0) << rule;
    EXPECT_EQ(outcome.err, "crosslane check: no findings, 1 suppressed\n") << rule;
  }
}

TEST_F(Suppression, LeavesOtherKindsAndLines) {
  write("known", "leak:*\nrace:sum.cu:2\nrace:su\n");
  EXPECT_EQ(check({race()}, "--suppress known --ignore nan,leak").status, 66);
}

TEST_F(Suppression, ABadRuleIsRefusedByItsLine) {
  write("known", "# Ours\nraces:*\n");
  EXPECT_THAT(complaint("crosslane check --suppress known echo ran"),
              HasSubstr("known:2: unknown kind 'races'"));
  write("known", "race:*\n\nsum.cu\n");
  EXPECT_THAT(complaint("crosslane check --suppress known echo ran"),
              HasSubstr("known:3: expected KIND:PATTERN"));
  EXPECT_THAT(complaint("crosslane check --ignore races echo ran"), HasSubstr("races"));
}

using FailedCall = LoggedRun;

TEST_F(FailedCall, IsSettledWhenItsOwnThreadReadsTheLastError) {
  const auto failure = [&](uint32_t line, findings::IfRead ifRead, int64_t thread) {
    Finding finding = errorAt("sum.cu", line);
    finding.ifRead = ifRead;
    finding.process = 5;
    finding.hostThread = thread;
    return finding;
  };
  using enum findings::IfRead;
  const Outcome outcome = check({failure(1, Dropped, 1),
                                 failure(2, Warning, 1),
                                 failure(3, Dropped, 2),
                                 {.process = 5, .hostThread = 1},
                                 {.process = 6, .hostThread = 2},
                                 failure(4, Dropped, 1)});
  EXPECT_THAT(outcome.err, StartsWith("sum.cu:2:1: warning:"));
  EXPECT_THAT(outcome.err, HasSubstr("sum.cu:3:1: error:"));
  EXPECT_THAT(outcome.err, HasSubstr("sum.cu:4:1: error:"));
  EXPECT_THAT(outcome.err, EndsWith("2 errors, 1 warning\n"));
}

} // namespace
} // namespace crosslane::cli
