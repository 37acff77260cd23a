#include "cli/system/Failure.h"

#include <cerrno>
#include <cstdio>

namespace crosslane::cli {

void report(std::string_view kind, std::string_view message) {
  std::fputs(fmt::format("{}: {}: {}\n", program_invocation_short_name, kind, message).c_str(),
             stderr);
}

} // namespace crosslane::cli
