#pragma once

#include "runtime/Memory.h"

namespace crosslane::cpu {

/// Do the part of a valid transfer from one byte of its box to another, counting as bytesIn does.
/// Both are multiples of the longest pattern, or the box's end.
void transfer(const Copy &copy, size_t begin, size_t end);
void transfer(const Fill &fill, size_t begin, size_t end);

} // namespace crosslane::cpu
