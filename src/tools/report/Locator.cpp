#include "tools/report/Locator.h"

#include "support/SavedSource.h"

#include <algorithm>
#include <charconv>
#include <fnmatch.h>

namespace crosslane::reports {
namespace {

using findings::SourcePlace;

bool isSavedSource(const Path &file) {
  return fnmatch("program-????????????????.cl", file.filename().c_str(), 0) == 0;
}

/// Code in headers of ours or of the system counts only when there is no other.
std::vector<SourcePlace> usersPlaces(std::vector<SourcePlace> places) {
  std::erase_if(places, [](const SourcePlace &place) { return place.line == 0; });
  std::vector<SourcePlace> users;
  std::ranges::remove_copy_if(places, std::back_inserter(users), [](const SourcePlace &place) {
    return isSystemFile(Path(place.directory) / place.file);
  });
  return users.empty() ? places : users;
}

/// Makes each "line N" and "lines N and M" of the text agree with the places that are shown.
std::string renumbered(std::string text, const std::map<uint32_t, uint32_t> &lines) {
  size_t at = 0;
  // Passes over the words and the number after them, if the words are next.
  const auto renumberAfter = [&](std::string_view words) {
    if (text.compare(at, words.size(), words) != 0)
      return false;
    at += words.size();
    uint32_t number = 0;
    const char *start = text.data() + at;
    const char *end = std::from_chars(start, text.data() + text.size(), number).ptr;
    const auto line = lines.find(number);
    const std::string shown =
        line != lines.end() ? std::to_string(line->second) : std::string(start, end);
    text.replace(at, end - start, shown);
    at += shown.size();
    return true;
  };
  while (at < text.size())
    if (renumberAfter("lines "))
      renumberAfter(" and ");
    else if (!renumberAfter("line "))
      ++at;
  return text;
}

} // namespace

Locator::Locator(const RunFiles &run)
    : runFolder(run.runFolder), files(run.userFolder, run.given), kernelTexts(run.inputs) {}

Problem Locator::locate(const findings::Finding &finding) {
  Problem problem{.finding = finding};
  std::map<uint32_t, uint32_t> shownLines;
  for (const findings::Location &location : finding.locations) {
    Site &site = problem.sites.emplace_back(Site{.logged = location});
    for (const SourcePlace &logged : usersPlaces(location.places)) {
      site.places.push_back(placeOf(logged));
      shownLines.try_emplace(logged.line, site.places.back().line);
    }
    if (site.places.empty())
      site.places = placesOf(location.stack);
  }
  problem.message = renumbered(finding.message, shownLines);
  problem.hint = renumbered(finding.hint, shownLines);
  for (Site &site : problem.sites)
    site.logged.label = renumbered(site.logged.label, shownLines);
  return problem;
}

Place Locator::locate(const std::vector<SourcePlace> &places) {
  const std::vector<SourcePlace> users = usersPlaces(places);
  return users.empty() ? Place{} : placeOf(users.front());
}

Place Locator::placeOf(const SourcePlace &logged) {
  const FilePosition saved{runFolder / Path(logged.file).filename(), logged.line, logged.column};
  Place place;
  if (!isSavedSource(logged.file)) {
    place = files.placeIn(absolute("." / Path(logged.directory) / logged.file), logged.line,
                          logged.column);
  } else if (const auto origin = kernelTexts.findOrigin(saved)) {
    place = files.placeIn(origin->path, origin->line, origin->column);
  } else {
    place = files.placeIn(saved.path, saved.line, saved.column);
    place.file = unnamedSource;
  }
  place.function = logged.function;
  return place;
}

const std::vector<Place> &Locator::placesOf(const Stack &stack) {
  const auto [entry, isNew] = stacks.try_emplace(stack);
  if (isNew)
    entry->second = placesOfStack(stack, files);
  return entry->second;
}

} // namespace crosslane::reports
