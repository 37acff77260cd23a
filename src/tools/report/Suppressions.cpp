#include "tools/report/Suppressions.h"

#include "tools/report/Printable.h"
#include "tools/report/SourceFiles.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>
#include <sstream>

namespace crosslane::reports {
namespace {

constexpr std::string_view anyKind = "*";

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(" \t") + 1);
  return text.erase(0, text.find_first_not_of(" \t"));
}

/// A `#` within a word may be part of a file's name.
std::string withoutComment(std::string line) {
  line.insert(0, " ");
  return trimmed(line.substr(0, std::min(line.find(" #"), line.find("\t#"))));
}

/// A kernel or a function also goes by its name without template arguments or parameters.
void addFunction(std::vector<std::string> &names, const std::string &function) {
  names.insert(names.end(), {function, function.substr(0, function.find_first_of("<("))});
}

std::vector<std::string> namesOf(const Problem &problem) {
  std::vector<std::string> names;
  addFunction(names, problem.finding.kernel);
  for (const Site *site : identifyingSites(problem))
    for (const Place &place : site->places) {
      addFunction(names, place.function);
      for (const std::string &file :
           {place.file, place.path.native(), place.path.filename().native()})
        names.insert(names.end(), {file, fmt::format("{}:{}", file, place.line)});
    }
  return names;
}

} // namespace

void Suppressions::read(std::string_view text, const std::string &fileName) {
  std::istringstream lines(withPlainLineEnds(text));
  size_t number = 0;
  const auto reject = [&](const std::string &reason) {
    throw std::runtime_error(printable(fmt::format("{}:{}: {}", fileName, number, reason)));
  };
  for (std::string line; ++number, std::getline(lines, line);) {
    line = withoutComment(line);
    if (line.empty())
      continue;
    const size_t colon = line.find(':');
    if (colon == std::string::npos || colon + 1 == line.size())
      reject("expected KIND:PATTERN, as in race:sum.cu:14");
    Rule rule{trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1))};
    if (rule.kind != anyKind && std::ranges::count(findings::kind::all, rule.kind) == 0)
      reject(fmt::format("unknown kind '{}'; the kinds are {}, and * for any", rule.kind,
                         fmt::join(findings::kind::all, ", ")));
    rules.push_back(std::move(rule));
  }
}

bool Suppressions::cover(const Problem &problem) const {
  const std::vector<std::string> names = namesOf(problem);
  return std::ranges::any_of(rules, [&](const Rule &rule) {
    return (rule.kind == anyKind || rule.kind == problem.finding.kind) &&
           std::ranges::any_of(names, [&](const std::string &name) {
             return name == rule.pattern || fnmatch(rule.pattern.c_str(), name.c_str(), 0) == 0;
           });
  });
}

} // namespace crosslane::reports
