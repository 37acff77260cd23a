// The log_ functions, TT_THROW, TT_FATAL and TT_ASSERT.
#pragma once

#include <crosslane/tt/host/base.h>
#include <stdexcept>

namespace tt {
enum LogType : uint8_t {
  LogAlways,
  LogTest,
  LogTimer,
  LogDevice,
  LogDistributed,
  LogLLRuntime,
  LogLoader,
  LogBuildKernels,
  LogVerif,
  LogOp,
  LogDispatch,
  LogFabric,
  LogMetal,
  LogTTNN,
  LogMetalTrace
};
} // namespace tt

namespace crosslane::metalium {

enum class LogLevel : uint8_t { Trace, Debug, Info, Warning, Error, Critical, Fatal };

void writeLog(LogLevel level, tt::LogType type, const std::string &message);

/// Throws a std::runtime_error. `condition` is null for TT_THROW.
[[noreturn]] void raise(Caller caller, const char *condition, const std::string &message);

inline std::string compose() { return {}; }
template <class... Values> std::string compose(std::string_view pattern, const Values &...values) {
  if constexpr (sizeof...(values) == 0)
    return std::string(pattern);
  else
    return fmt::vformat(pattern, fmt::make_format_args(values...));
}

} // namespace crosslane::metalium

#define CROSSLANE_TT_LOG(name, level)                                                              \
  template <class... Values>                                                                       \
  void name(LogType type, std::string_view pattern, const Values &...values) {                     \
    crosslane::metalium::writeLog(crosslane::metalium::LogLevel::level, type,                      \
                                  fmt::vformat(pattern, fmt::make_format_args(values...)));        \
  }                                                                                                \
  template <class... Values> void name(std::string_view pattern, const Values &...values) {        \
    name(LogAlways, pattern, values...);                                                           \
  }
namespace tt {
CROSSLANE_TT_LOG(log_trace, Trace)
CROSSLANE_TT_LOG(log_debug, Debug)
CROSSLANE_TT_LOG(log_info, Info)
CROSSLANE_TT_LOG(log_warning, Warning)
CROSSLANE_TT_LOG(log_error, Error)
CROSSLANE_TT_LOG(log_critical, Critical)
CROSSLANE_TT_LOG(log_fatal, Fatal)
} // namespace tt
#undef CROSSLANE_TT_LOG

#define TT_THROW(...)                                                                              \
  ::crosslane::metalium::raise(::crosslane::metalium::Caller(), nullptr,                           \
                               ::crosslane::metalium::compose(__VA_ARGS__))

#define TT_FATAL(condition, ...)                                                                   \
  do {                                                                                             \
    if (!(condition))                                                                              \
      ::crosslane::metalium::raise(::crosslane::metalium::Caller(), #condition,                    \
                                   ::crosslane::metalium::compose(__VA_ARGS__));                   \
  } while (false)

#ifdef DEBUG
#define TT_ASSERT TT_FATAL
#else
#define TT_ASSERT(condition, ...) static_cast<void>(sizeof(!(condition)))
#endif
