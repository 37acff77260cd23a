#pragma once

#include <cstddef>
#include <cstdint>

namespace crosslane {

enum class Touch : uint8_t { Read, Write };

/// Whether the process may touch both ends of a range that is not empty. It asks the operating
/// system, so that a wild pointer or length becomes an error code and not a crash.
bool isAccessible(const void *start, size_t bytes, Touch access);

} // namespace crosslane
