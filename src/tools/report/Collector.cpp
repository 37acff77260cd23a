#include "tools/report/Collector.h"

#include <utility>

namespace crosslane::reports {

using findings::Finding;
using findings::IfRead;

void Collector::read(std::string_view bytes) {
  for (size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;) {
    readLine(std::exchange(partialLine, {}).append(bytes.substr(0, end)));
    bytes.remove_prefix(end + 1);
  }
  partialLine += bytes;
}

void Collector::finish() {
  readLine(std::exchange(partialLine, {}));
  while (!unread.empty())
    acceptUnread(unread.begin()->first.first);
}

void Collector::readLine(std::string_view line) {
  if (line.empty())
    return;
  Finding entry;
  try {
    entry = findings::fromLogLine(line);
  } catch (const std::exception &) {
    ++damaged;
    return;
  }
  add(entry);
}

void Collector::add(const Finding &entry) {
  sawProcess = true;
  const Thread thread{entry.process, entry.hostThread};
  if (entry.kind.empty() && entry.hostThread == 0) {
    acceptUnread(entry.process); // A process that had this id before is gone.
  } else if (entry.kind.empty()) {
    for (Problem &problem : std::exchange(unread[thread], {}))
      acceptAsRead(std::move(problem));
  } else if (entry.ifRead == IfRead::Stands) {
    accept(locator.locate(entry));
  } else if (!usesResult(entry)) {
    unread[thread].push_back(locator.locate(entry)); // Now, while its files are still there.
  } else if (entry.ifRead != IfRead::Dropped) {
    acceptAsRead(locator.locate(entry));
  }
}

bool Collector::usesResult(const Finding &call) {
  if (!call.returnsError)
    return false;
  const auto [use, isNew] =
      resultUses.try_emplace(call.locations.empty() ? Stack{} : call.locations.front().stack);
  if (isNew)
    use->second = readsResult(use->first);
  return use->second;
}

void Collector::acceptAsRead(Problem problem) {
  if (problem.finding.ifRead == IfRead::Dropped)
    return;
  problem.finding.severity = findings::Severity::Warning;
  accept(std::move(problem));
}

void Collector::accept(Problem problem) {
  const std::string identity = identityOf(problem);
  if (suppressions.cover(problem)) {
    suppressed.insert(identity);
    return;
  }
  problem.finding.ifRead = IfRead::Stands;
  const auto [known, isNew] = indexOfIdentity.try_emplace(identity, accepted.size());
  if (isNew)
    accepted.push_back(std::move(problem));
  else
    accepted[known->second].finding.count += problem.finding.count;
}

void Collector::acceptUnread(int64_t process) {
  auto thread = unread.lower_bound({process, INT64_MIN});
  for (; thread != unread.end() && thread->first.first == process; thread = unread.erase(thread))
    for (Problem &problem : thread->second)
      accept(std::move(problem));
}

} // namespace crosslane::reports
