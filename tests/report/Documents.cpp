#include "report/LoggedRun.h"

#include <nlohmann/json.hpp>

namespace crosslane::cli {
namespace {

using nlohmann::json;

class Documents : public LoggedRun {
protected:
  [[nodiscard]] json read(const Path &name) const { return json::parse(readFile(folder() / name)); }

  /// The counts of the findings in `r.json`, which `r.sarif` must agree with.
  [[nodiscard]] std::multiset<int> counts() const {
    const json report = read("r.json");
    const json sarif = read("r.sarif");
    std::multiset<int> inReport;
    std::multiset<int> inSarif;
    for (const json &finding : report.at("findings"))
      inReport.insert(finding.at("count").get<int>());
    for (const json &result : sarif.at("runs").at(0).at("results"))
      inSarif.insert(result.at("occurrenceCount").get<int>());
    EXPECT_EQ(inReport, inSarif);
    return inReport;
  }

  const std::string command = "crosslane check --json r.json --sarif r.sarif ";
};

TEST_F(Documents, JsonHoldsAllThatTheTextDoes) {
  Finding finding = race();
  finding.locations[0].thread = {1, 0, 0};
  ASSERT_EQ(check({finding, finding}, "--json r.json").status, 66);
  json report = read("r.json");
  EXPECT_EQ(report["findings"][0].erase("id"), 1U);
  EXPECT_EQ(report, json::parse(R"json({"version": 1, "findings": [{
    "kind": "race", "severity": "error", "message": "data race on shared memory 'tile[33]'",
    "hint": "call __syncthreads() after line 1", "count": 2, "kernel": "reduce<float>",
    "memory": {"space": "shared", "name": "tile", "bytes": 256, "offset": 132},
    "locations": [{"file": "sum.cu", "line": 3, "column": 16, "function": "sum",
                   "label": "read by thread (1,0,0)", "thread": [1, 0, 0]},
                  {"file": "sum.cu", "line": 1, "column": 11, "function": "sum",
                   "label": "written by thread (33,0,0)"}]}]})json"));
}

TEST_F(Documents, SarifHasEncodedRelativeUrisAndCountsCharacters) {
  write("my dir/é.cu", "/*é*/ x;\n");
  Finding finding = errorAt("my dir/é.cu", 1, 8);
  finding.locations.push_back(at("/elsewhere/b.h", 4, 0, "allocated here"));
  ASSERT_EQ(check({finding}, "--sarif r.sarif").status, 66);
  json sarif = read("r.sarif");
  EXPECT_EQ(sarif["version"], "2.1.0");
  json &result = sarif["runs"][0]["results"][0];
  EXPECT_EQ(result["ruleId"], sarif["runs"][0]["tool"]["driver"]["rules"][0]["id"]);
  EXPECT_EQ(result["level"], "error");
  EXPECT_EQ(result["locations"][0]["physicalLocation"], json::parse(R"({
    "artifactLocation": {"uri": "my%20dir/%C3%A9.cu", "uriBaseId": "%SRCROOT%"},
    "region": {"startLine": 1, "startColumn": 7}})"));
  EXPECT_EQ(result["relatedLocations"][0]["physicalLocation"], json::parse(R"({
    "artifactLocation": {"uri": "file:///elsewhere/b.h"}, "region": {"startLine": 4}})"));
}

TEST_F(Documents, ASarifFingerprintSurvivesLinesAddedAbove) {
  const auto fingerprint = [&](const char *text, uint32_t line) {
    write("a.cu", text);
    EXPECT_EQ(check({errorAt("a.cu", line)}, "--sarif r.sarif").status, 66);
    return read("r.sarif")["runs"][0]["results"][0].at("partialFingerprints");
  };
  const json first = fingerprint("x;\n", 1);
  EXPECT_EQ(first, fingerprint("y;\n  x;\n", 2));
  EXPECT_NE(first, fingerprint("y;\n", 1));
}

TEST_F(Documents, ALaterRunReplacesTheReport) {
  stage("one", {race()});
  output(command + "./emit one || " + command + "./emit one || true");
  EXPECT_EQ(counts(), std::multiset{1});
  output(command + "true");
  EXPECT_THAT(counts(), testing::IsEmpty());
}

TEST_F(Documents, CommandsThatOverlapShareTheFile) {
  stage("one", {race()});
  stage("two", {race(), errorAt("sum.cu", 1)});
  output(command + "./emit two || true");
  // Neither end of a pipe opens before the other does.
  output("mkfifo meet\n" + command + "sh -c './emit one; : >meet' &\n" + command +
         "sh -c './emit two; : <meet' || wait");
  EXPECT_EQ(counts(), (std::multiset{1, 2}));
}

TEST_F(Documents, RanksOfOneJobShareTheFileEvenOneAfterAnother) {
  stage("one", {race()});
  const auto launch = [&](const std::string &job, const std::string &ranks) {
    output("for rank in " + ranks + "; do PMIX_NAMESPACE=" + job + " PMIX_RANK=$rank " + command +
           "./emit one || true; done");
    return counts();
  };
  EXPECT_EQ(launch("a", "0 1 2"), std::multiset{3});
  EXPECT_EQ(launch("a", "1 0"), std::multiset{2});
  EXPECT_EQ(launch("b", "2"), std::multiset{1});
}

TEST_F(Documents, AReportOnStandardOutputFollowsTheProgramsOwn) {
  EXPECT_THAT(output("crosslane check --json /dev/stdout echo first >out; cat out"),
              StartsWith("first\n{"));
}

} // namespace
} // namespace crosslane::cli
