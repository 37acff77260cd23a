#pragma once

#include "api/opencl/base/Api.h"
#include "runtime/Memory.h"

#include <array>

namespace crosslane::opencl {

/// A place or a size along three axes.
using Triple = std::array<size_t, 3>;

/// The bytes from an address to the end of the address space.
inline size_t roomAfter(const void *address) {
  return UINTPTR_MAX - reinterpret_cast<uintptr_t>(address);
}

inline bool isAligned(const void *address, size_t alignment) {
  return reinterpret_cast<uintptr_t>(address) % alignment == 0;
}

/// The three numbers of an `origin` or `region` parameter. Refuses null.
Triple tripleAt(const size_t *values);

/// Refuses with `code` if the product overflows.
size_t checkedProduct(size_t left, size_t right, cl_int code = CL_INVALID_VALUE);

/// The bytes that one side of a command touches. Unless it is empty, both pitches are set, and
/// leave room for all of a row and of a slice.
struct Box {
  std::byte *start = nullptr;
  Extent extent;
  Pitch pitch;

  static Box at(const void *start, const Extent &extent, const Pitch &pitch);
  /// Consecutive bytes.
  static Box line(const void *start, size_t bytes) { return at(start, {bytes}, {bytes, bytes}); }

  /// From the first byte to just past the last.
  [[nodiscard]] size_t span() const { return spannedBytes(extent, pitch); }
  [[nodiscard]] size_t offsetOf(size_t row, size_t slice) const {
    return (slice * pitch.slice) + (row * pitch.row);
  }
  /// The same box at `origin`, whose first number counts bytes. Refuses unless it then ends within
  /// `bytes` of where it starts now.
  [[nodiscard]] Box movedBy(const Triple &origin, size_t bytes) const;
};

/// The caller's pitches, where 0 means no padding. Refuses those that leave too little room.
Pitch completePitch(const Extent &extent, Pitch given, cl_int code = CL_INVALID_VALUE);

/// Whether any byte is in both. It takes one step for each row of the first, at most.
bool overlap(const Box &first, const Box &second);

} // namespace crosslane::opencl
