#include "api/tt/Mistakes.h"

#include <crosslane/tt/host/log.h>
#include <strings.h>

namespace crosslane::metalium {
namespace {

LogLevel leastLevelShown() {
  for (const char *variable : {"TT_LOGGER_LEVEL", "TT_METAL_LOGGER_LEVEL"})
    if (const char *setting = std::getenv(variable))
      for (const LogLevel level : enumValues<LogLevel>())
        if (strcasecmp(setting, textOf(level).c_str()) == 0)
          return level;
  return LogLevel::Info;
}

} // namespace

void writeLog(LogLevel level, tt::LogType type, const std::string &message) {
  static const LogLevel least = leastLevelShown();
  if (level < least)
    return;
  std::string levelName = textOf(level);
  std::ranges::transform(levelName, levelName.begin(), toupper);
  std::string_view typeName = enumName(type);
  typeName.remove_prefix(typeName.starts_with("Log") ? 3 : 0);
  fmt::print("{:>23} | {:<8} | {}\n", typeName, levelName, message);
  std::fflush(stdout);
}

void raise(Caller caller, const char *condition, const std::string &message) {
  explainUncaughtErrors();
  std::string text = condition == nullptr
                         ? fmt::format("TT_THROW @ {}", placeOf(caller))
                         : fmt::format("TT_FATAL @ {}: {}", placeOf(caller), condition);
  throw Error(Fault::InvalidValue, message.empty() ? text : text + ": " + message);
}

} // namespace crosslane::metalium
