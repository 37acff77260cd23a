#include "tools/report/Printer.h"

#include "tools/report/Printable.h"

#include <algorithm>
#include <fmt/format.h>
#include <span>
#include <unistd.h>
#include <utility>

namespace crosslane::reports {
namespace {

constexpr const char *bold = "1";
constexpr const char *red = "1;31";
constexpr const char *green = "1;32";
constexpr const char *magenta = "1;35";
constexpr const char *cyan = "1;36";

bool wantsColour(std::FILE *stream) {
  const char *refusal = std::getenv("NO_COLOR");
  const char *terminal = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (refusal == nullptr || *refusal == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::string positionOf(const Place &place) {
  std::string text = place.file.empty() ? "crosslane" : printable(place.file);
  if (place.line != 0)
    text += fmt::format(":{}", place.line);
  if (place.line != 0 && place.column != 0)
    text += fmt::format(":{}", place.column);
  return text;
}

std::string functionOf(const Place &place) {
  return place.function.empty() ? "" : fmt::format(" in '{}'", printable(place.function));
}

/// The lines below a site's excerpt: its function if no excerpt shows that, and its callers.
std::string callChain(const Site &site) {
  constexpr size_t mostCallers = 3;
  std::string text;
  if (const Place place = site.place(); place.line == 0 && !place.function.empty())
    text = fmt::format("       {}\n", functionOf(place));
  for (size_t depth = 1; depth < std::min(site.places.size(), mostCallers + 1); ++depth)
    text += fmt::format("        called from {}{}\n", positionOf(site.places[depth]),
                        functionOf(site.places[depth]));
  return text;
}

/// The other side of a race, unless both are on one line.
std::optional<Place> otherLine(const Problem &problem) {
  const Place first = problem.place();
  if (problem.finding.kind == findings::kind::race)
    for (const Site *site : identifyingSites(problem))
      if (Place place = site->place(); place.file != first.file || place.line != first.line)
        return place;
  return std::nullopt;
}

/// `lines` names the two sides of a race.
std::string repeats(const Problem &problem, uint64_t count, std::string_view lines) {
  if (problem.finding.kind != findings::kind::race)
    return fmt::format("{} more like it{}", count, problem.place().line ? " at this line" : "");
  return fmt::format("{} {} {} not shown", counted(count, "more race"),
                     otherLine(problem) ? fmt::format("between {}", lines) : "at this line",
                     count == 1 ? "is" : "are");
}

} // namespace

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Printer::Printer(std::FILE *stream) : stream(stream), usesColour(wantsColour(stream)) {}

void Printer::printNew(const std::vector<Problem> &problems) {
  for (const Problem &problem : std::span(problems).subspan(shownCounts.size())) {
    print(describe(problem));
    shownCounts.push_back(problem.finding.count);
  }
}

void Printer::printLateRepeats(const std::vector<Problem> &problems) {
  for (size_t index = 0; index < shownCounts.size(); ++index) {
    const Problem &problem = problems[index];
    const uint64_t count = problem.finding.count - shownCounts[index];
    if (count == 0)
      continue;
    const Place other = otherLine(problem).value_or(Place{});
    const auto lines = "this line and " + positionOf({.file = other.file, .line = other.line});
    print(heading(problem.place(), "note", cyan,
                  fmt::format("{} [{}]", repeats(problem, count, lines), problem.finding.kind)));
  }
}

std::string Printer::describe(const Problem &problem) {
  std::string text = heading(problem.place(), problem.severity(), problem.isError() ? red : magenta,
                             fmt::format("{} [{}]", problem.message, problem.finding.kind));
  bool lacksLines = false;
  for (const Site &site : problem.sites) {
    const Place place = site.place();
    const bool isFirst = &site == problem.sites.data();
    if (!isFirst || (!place.text && !site.logged.label.empty()))
      text += heading(place, "note", cyan, site.logged.label);
    text += excerpt(place, isFirst ? site.logged.label : "") + callChain(site);
    lacksLines |= place.lacksLineTable;
  }
  if (!problem.hint.empty())
    text += fmt::format("{} {}\n", paint(green, "hint:"), printable(problem.hint));
  if (lacksLines && !std::exchange(askedForLines, true))
    text += paint(green, "hint:") + " build the program with -g to see the lines of host code\n";
  if (problem.finding.count > 1)
    text += repeats(problem, problem.finding.count - 1, "these two lines") + '\n';
  return text;
}

std::string Printer::heading(const Place &place, const char *title, const char *colour,
                             std::string_view text) const {
  return fmt::format("{} {} {}\n", paint(bold, positionOf(place) + ':'),
                     paint(colour, std::string(title) + ':'), printable(text));
}

std::string Printer::excerpt(const Place &place, std::string_view label) const {
  if (!place.text)
    return {};
  const auto [text, indent] = excerptOf(*place.text, place.column);
  const std::string number = fmt::format("{:5}", place.line);
  return fmt::format("{} | {}\n{:{}} | {:{}}{}\n", number, text, "", number.size(), "", indent,
                     paint(green, label.empty() ? "^" : "^ " + printable(label)));
}

std::string Printer::paint(const char *colour, std::string_view text) const {
  return usesColour ? fmt::format("\33[{}m{}\33[0m", colour, text) : std::string(text);
}

void Printer::print(const std::string &text) const {
  // In one piece, since the program and other ranks write to the stream too.
  std::fputs(text.c_str(), stream);
  std::fflush(stream);
}

} // namespace crosslane::reports
