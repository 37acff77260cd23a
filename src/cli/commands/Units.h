#pragma once

#include <cstdint>
#include <string>

namespace crosslane::cli {

/// Such as "12 bytes", "48 KiB" and "23.5 GiB".
std::string formatBytes(uint64_t bytes);

} // namespace crosslane::cli
