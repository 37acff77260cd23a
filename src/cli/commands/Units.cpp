#include "cli/commands/Units.h"

#include <fmt/core.h>

namespace crosslane::cli {

std::string formatBytes(uint64_t bytes) {
  constexpr std::pair<int, const char *> units[] = {
      {40, "TiB"}, {30, "GiB"}, {20, "MiB"}, {10, "KiB"}};
  for (const auto &[shift, name] : units)
    if (const uint64_t unit = uint64_t{1} << shift; bytes >= unit)
      return fmt::format("{:.{}f} {}", static_cast<double>(bytes) / static_cast<double>(unit),
                         bytes % unit == 0 ? 0 : 1, name);
  return fmt::format("{} {}", bytes, bytes == 1 ? "byte" : "bytes");
}

} // namespace crosslane::cli
