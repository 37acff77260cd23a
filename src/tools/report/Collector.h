// Reads the log of a checked run, and decides which of its entries are problems.
#pragma once

#include "tools/report/Locator.h"
#include "tools/report/Suppressions.h"

#include <set>

namespace crosslane::reports {

class Collector {
public:
  Collector(const RunFiles &run, Suppressions suppressions)
      : locator(run), suppressions(std::move(suppressions)) {}

  /// Takes the log's next bytes, which may end within a line.
  void read(std::string_view bytes);

  /// No process will log more, so the errors that are still unread will stay so.
  void finish();

  /// In the order of their first entries. Reading more only adds to the list and to the counts.
  [[nodiscard]] const std::vector<Problem> &problems() const { return accepted; }
  [[nodiscard]] size_t suppressedCount() const { return suppressed.size(); }
  /// Lines that were no entry, as a full disk leaves them.
  [[nodiscard]] size_t damagedCount() const { return damaged; }
  [[nodiscard]] bool sawCheckedProcess() const { return sawProcess; }

private:
  /// A process and one of its threads.
  using Thread = std::pair<int64_t, int64_t>;

  void readLine(std::string_view line);
  void add(const findings::Finding &entry);
  bool usesResult(const findings::Finding &call);
  void acceptAsRead(Problem problem);
  void accept(Problem problem);
  void acceptUnread(int64_t process);

  Locator locator;
  Suppressions suppressions;
  std::string partialLine;
  std::vector<Problem> accepted;
  std::map<std::string, size_t> indexOfIdentity;
  std::set<std::string> suppressed;
  /// Failed calls, whose errors the threads may yet read.
  std::map<Thread, std::vector<Problem>> unread;
  std::map<Stack, bool> resultUses;
  size_t damaged = 0;
  bool sawProcess = false;
};

} // namespace crosslane::reports
