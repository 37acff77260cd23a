#include "tools/report/Problem.h"

#include "support/SavedSource.h"

#include <algorithm>
#include <fmt/format.h>

namespace crosslane::reports {
namespace {

std::string keyOf(const Place &place) {
  const bool isUnnamed = place.file == unnamedSource;
  return fmt::format("{}:{}", isUnnamed ? place.path.filename().native() : place.file, place.line);
}

} // namespace

std::vector<const Site *> identifyingSites(const Problem &problem) {
  const bool marksAny =
      std::ranges::any_of(problem.finding.locations, &findings::Location::identifies);
  std::vector<const Site *> sites;
  for (const Site &site : problem.sites)
    if (site.logged.identifies || !marksAny)
      sites.push_back(&site);
  return sites;
}

std::string identityOf(const Problem &problem) {
  std::vector<std::string> keys;
  for (const Site *site : identifyingSites(problem))
    keys.push_back(keyOf(site->place()));
  if (problem.finding.kind == findings::kind::race)
    std::ranges::sort(keys);

  // An interpreter makes every call from one address, so without a line the words must tell.
  if (problem.place().line == 0) {
    keys.push_back(problem.message);
    std::erase_if(keys.back(), [](unsigned char letter) { return std::isdigit(letter) != 0; });
  }
  CacheKey identity;
  identity.add(problem.finding.kind).add(problem.severity());
  for (const std::string &key : keys)
    identity.add(key);
  return identity.text();
}

} // namespace crosslane::reports
