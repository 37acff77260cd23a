#include "device/tensix/check/Findings.h"

#include "device/tensix/Launch.h"
#include "runtime/Settings.h"
#include "tools/check/report/HostStack.h"

namespace crosslane::tensix {

check::Log *findingsLog() {
  static check::Log *const log = []() -> check::Log * {
    const std::optional<std::string_view> folder = settings::checkFolder();
    return folder ? new check::Log(*folder) : nullptr;
  }();
  return log;
}

std::recursive_mutex &findingsLock() {
  static auto &mutex = *new std::recursive_mutex;
  return mutex;
}

findings::SourcePlace placeOf(const Site &site) {
  return {site.file, site.directory, site.line, site.column, site.function};
}

std::string textOf(const findings::Finding &finding) {
  std::string text = finding.message;
  for (const findings::Location &location : finding.locations) {
    const findings::SourcePlace &place = location.places.front();
    text += fmt::format("\n  {}:{}: {}", place.file, place.line, location.label);
  }
  return finding.hint.empty() ? text : text + "\nhint: " + finding.hint;
}

void noteHostMistake(const std::string &message, const std::string &hint, bool isError) {
  check::Log *log = findingsLog();
  if (!log)
    return;
  const check::HostStack &stack = check::HostStack::capture();
  const std::scoped_lock lock(findingsLock());
  log->report({check::Problem::Misuse, &stack}, [&] {
    return findings::Finding{.kind = findings::kind::apiMisuse,
                             .severity =
                                 isError ? findings::Severity::Error : findings::Severity::Warning,
                             .message = message,
                             .hint = hint,
                             .locations = {stack.locate("called here", true)}};
  });
}

} // namespace crosslane::tensix
