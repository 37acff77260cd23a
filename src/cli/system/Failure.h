#pragma once

#include <fmt/core.h>
#include <stdexcept>

namespace crosslane::cli {

/// Ends the command with a message for the user and a non-zero status.
class Failure : public std::runtime_error {
public:
  explicit Failure(const std::string &message, int status = 1)
      : std::runtime_error(message), status(status) {}

  int status;
};

/// For a wrong command line.
constexpr int usageStatus = 2;

template <typename... Values>
[[noreturn]] void fail(fmt::format_string<Values...> format, Values &&...values) {
  throw Failure(fmt::format(format, std::forward<Values>(values)...));
}

template <typename... Values>
[[noreturn]] void failUsage(fmt::format_string<Values...> format, Values &&...values) {
  throw Failure(fmt::format(format, std::forward<Values>(values)...), usageStatus);
}

/// Writes "PROGRAM: KIND: MESSAGE" to stderr.
void report(std::string_view kind, std::string_view message);

} // namespace crosslane::cli
