#pragma once

#include "runtime/Memory.h"

namespace crosslane::cpu {

/// The bytes of a box, without the gaps between its rows.
inline size_t bytesIn(const Extent &extent) {
  return extent.rowBytes * extent.rows * extent.slices;
}

/// Throw InvalidValue.
void validate(const Copy &copy);
void validate(const Fill &fill);

/// Do the part of a valid transfer from one byte of its box to another, counting as bytesIn does.
/// Both are multiples of the longest pattern, or the box's end.
void transfer(const Copy &copy, size_t begin, size_t end);
void transfer(const Fill &fill, size_t begin, size_t end);

} // namespace crosslane::cpu
