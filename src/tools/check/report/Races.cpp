#include "tools/check/report/Races.h"

namespace crosslane::check {

void EarlierAccess::addTo(Finding &finding, std::string_view remark, bool showsLaunch) const {
  const Operation &operation = *agent.operation;
  if (!operation.isLaunch()) {
    finding.locations.push_back(operation.stack->locate(
        fmt::format("{} by this transfer, {}", deedOf(record), remark), true));
    return;
  }
  const Thread thread{operation, agent.block, record.thread()};
  const std::string kernel = showsLaunch ? fmt::format(" in '{}'", operation.kernel) : "";
  finding.locations.push_back(
      thread.at(site() ? *site() : watch::Site{},
                fmt::format("{} by {}{}, {}", deedOf(record), thread.name(), kernel, remark)));
  if (showsLaunch)
    finding.locations.push_back(
        operation.stack->locate(fmt::format("'{}' was launched here", operation.kernel), false));
}

const char *deedOf(Record record) {
  return !record.writes() ? "read" : record.isAtomic() ? "updated atomically" : "written";
}

} // namespace crosslane::check
