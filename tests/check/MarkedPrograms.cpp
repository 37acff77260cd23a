// Each program in programs/ marks the lines that must be reported: `// error: race`, or
// `// warning: race, error: uninitialized`. Nothing else may be. Of a race's two lines, mark
// either.
#include "workspace/Workspace.h"

#include <fmt/format.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>

namespace crosslane::cli {
namespace {

const Path programs = CHECKOUT "/tests/check/programs";

/// Such as "12 error: race".
using Marks = std::set<std::string>;

Marks marksIn(const Path &file) {
  const std::regex mark("(error|warning): [a-z-]+");
  Marks marks;
  std::ifstream text(file);
  int number = 1;
  for (std::string line; std::getline(text, line); ++number) {
    const std::string comment = line.substr(std::min(line.find("// "), line.size()));
    for (std::sregex_iterator found(comment.begin(), comment.end(), mark), end; found != end;
         ++found)
      marks.insert(fmt::format("{} {}", number, found->str()));
  }
  return marks;
}

/// Each finding by the marked one of its lines, or else by its first.
Marks marksOf(const nlohmann::json &findings, const Marks &wanted) {
  Marks marks;
  for (const nlohmann::json &finding : findings) {
    const auto markAt = [&](size_t index) {
      return fmt::format("{} {}: {}", finding["locations"][index].value("line", 0),
                         finding["severity"].get<std::string>(),
                         finding["kind"].get<std::string>());
    };
    const bool takesSecond =
        finding["kind"] == "race" && !wanted.contains(markAt(0)) && wanted.contains(markAt(1));
    marks.insert(markAt(takesSecond ? 1 : 0));
  }
  return marks;
}

struct Case {
  std::string file;
  std::string device;
};

void PrintTo(const Case &each, std::ostream *out) { // NOLINT: GoogleTest looks for this name.
  *out << Path(each.file).stem().native() << "_on_" << each.device;
}

std::vector<Case> allCases() {
  std::vector<Case> cases;
  for (const auto &entry : std::filesystem::directory_iterator(programs))
    if (entry.path().extension() != ".h")
      for (const char *device : {"cpu", "reference"})
        cases.push_back({entry.path().filename(), device});
  std::ranges::sort(cases, {}, [](const Case &each) { return each.file + each.device; });
  return cases;
}

class MarkedProgram : public Workspace, public testing::WithParamInterface<Case> {};

TEST_P(MarkedProgram, GetsItsFindingsAndNoOthers) {
  const Path file = programs / GetParam().file;
  const std::string inputs =
      file.extension() == ".cl"
          ? fmt::format("'{}' '{}' -- '{}'", (programs / "../run_kernels.c").native(),
                        file.native(), file.native())
          : fmt::format("'{}'", file.native());
  const Outcome outcome =
      shell(fmt::format("CROSSLANE_FALLBACK=error crosslane check --device {} --deadlock-timeout 1 "
                        "{} --json found {}",
                        GetParam().device, file.stem() == "non_finite" ? "--nan" : "", inputs));
  const Marks wanted = marksIn(file);
  const nlohmann::json report = nlohmann::json::parse(std::ifstream(folder() / "found"));
  EXPECT_EQ(marksOf(report["findings"], wanted), wanted) << outcome.err;
  const bool hasErrors = std::ranges::any_of(
      wanted, [](const std::string &mark) { return mark.find("error") != std::string::npos; });
  EXPECT_EQ(outcome.status, hasErrors ? 66 : 0);
  EXPECT_THAT(outcome.out, testing::EndsWith("PASS\n"));
}

INSTANTIATE_TEST_SUITE_P(Check, MarkedProgram, testing::ValuesIn(allCases()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace crosslane::cli
