#include "tools/check/report/Log.h"

#include "runtime/Error.h"
#include "tools/findings/Hook.h"

#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>

namespace crosslane::check {

using namespace std::chrono_literals;

Log::Log(std::string_view folder)
    : file(open(fmt::format("{}/{}", folder, findings::logName).c_str(),
                O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600)) {
  if (file.number < 0)
    throw Error(Fault::InvalidSetting,
                fmt::format("{} names '{}', where findings cannot be written: {}",
                            findings::folderVariable, folder, std::strerror(errno)));
  write({}); // Says that this process is checked.
}

void Log::write(findings::Finding finding) {
  finding.process = getpid();
  const std::string line = toLogLine(finding) + '\n';
  if (!transferAll(::write, file, line.data(), line.size()))
    reportError("a finding could not be logged: " + line);
}

void Log::add(const FindingKey &key, findings::Finding finding, uint64_t count) {
  finding.count = count;
  write(finding);
  if (finding.severity == findings::Severity::Error)
    crosslaneFinding(toLogLine(finding).c_str());
  finding.count = 0;
  known.emplace(key, std::move(finding));
}

void Log::writeCounts(bool isLastChance) {
  if (known.empty() || (!isLastChance && std::chrono::steady_clock::now() < nextCounts))
    return;
  nextCounts = std::chrono::steady_clock::now() + 1s;
  for (auto &[key, finding] : known) {
    if (finding.count != 0)
      write(finding);
    finding.count = 0;
  }
}

} // namespace crosslane::check
