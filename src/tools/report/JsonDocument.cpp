#include "tools/report/Documents.h"

namespace crosslane::reports {
namespace {

Json describe(const Place &place) {
  return {{"file", place.file},
          {"line", place.line},
          {"column", place.column},
          {"function", place.function}};
}

Json describe(const Site &site) {
  Json location = describe(site.place());
  location["label"] = site.logged.label;
  if (!site.logged.thread.empty())
    location["thread"] = site.logged.thread;
  if (!site.logged.block.empty())
    location["block"] = site.logged.block;
  for (size_t depth = 1; depth < site.places.size(); ++depth)
    location["callers"].push_back(describe(site.places[depth]));
  return location;
}

Json describe(const Problem &problem) {
  const findings::Finding &finding = problem.finding;
  Json entry = {{"kind", finding.kind},       {"severity", problem.severity()},
                {"message", problem.message}, {"locations", Json::array()},
                {"hint", problem.hint},       {"count", finding.count},
                {"kernel", finding.kernel},   {"id", identityOf(problem)}};
  for (const Site &site : problem.sites)
    entry["locations"].push_back(describe(site));
  if (const findings::Memory &memory = finding.memory; !memory.space.empty())
    entry["memory"] = {{"space", memory.space},
                       {"name", memory.name},
                       {"bytes", memory.bytes},
                       {"offset", memory.offset}};
  return entry;
}

} // namespace

std::string textOf(const Json &value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json jsonDocument(const std::vector<Problem> &problems) {
  Json document = {{"version", 1}, {"findings", Json::array()}};
  for (const Problem &problem : problems)
    document["findings"].push_back(describe(problem));
  return document;
}

} // namespace crosslane::reports
