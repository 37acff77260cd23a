// How the API answers a host's mistakes.
#pragma once

#include "runtime/Error.h"

#include <crosslane/tt/host/base.h>

namespace crosslane::metalium {

/// Throws an Error. Under the checker it is also a finding, with the host's line.
[[noreturn]] void refuse(Fault fault, const std::string &message, const std::string &hint = {});

template <class... Values>
[[noreturn]] void reject(fmt::format_string<const Values &...> pattern, const Values &...values) {
  refuse(Fault::InvalidValue, fmt::vformat(pattern, fmt::make_format_args(values...)));
}

/// `what` is such as "a buffer".
auto &pointee(const auto &pointer, std::string_view what) {
  if (!pointer)
    reject("the pointer to {} is null", what);
  return *pointer;
}

/// For what a card lets pass. Only the checker says it.
void warn(const std::string &message, const std::string &hint);

/// "host.cpp:12"
std::string placeOf(Caller caller);

/// From now on, an Error that nobody catches ends the program with its message and status 1.
void explainUncaughtErrors();

/// For a failure where nothing may be thrown.
[[noreturn]] void endProgram(const std::exception &error);

} // namespace crosslane::metalium
