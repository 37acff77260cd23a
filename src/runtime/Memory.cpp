#include "runtime/Memory.h"

#include "runtime/Error.h"

#include <bit>
#include <cstring>

namespace crosslane {
namespace {

/// The span of `count` items of `itemBytes` each, `stride` apart.
size_t spanOf(size_t count, size_t itemBytes, size_t stride) {
  require(count == 1 || stride >= itemBytes, Fault::InvalidValue,
          "the pitch is less than the width");
  size_t span = 0;
  const bool overflows = __builtin_mul_overflow(count - 1, stride, &span) ||
                         __builtin_add_overflow(span, itemBytes, &span);
  require(!overflows, Fault::InvalidValue, "the extent is larger than the address space");
  return span;
}

void validateBox(const void *start, const Extent &extent, const Pitch &pitch) {
  require(spannedBytes(extent, pitch) == 0 || start != nullptr, Fault::InvalidValue,
          "the pointer is null");
}

} // namespace

size_t spannedBytes(const Extent &extent, const Pitch &pitch) {
  if (extent.rowBytes == 0 || extent.rows == 0 || extent.slices == 0)
    return 0;
  return spanOf(extent.slices, spanOf(extent.rows, extent.rowBytes, pitch.row), pitch.slice);
}

Pattern::Pattern(const void *bytes, size_t size) : period(size) {
  require(bytes != nullptr && std::has_single_bit(size) && size <= longest, Fault::InvalidValue,
          "the pattern's size is not a power of two up to 128");
  std::memcpy(line.data(), bytes, size);
  for (; size < longest; size *= 2)
    std::memcpy(line.data() + size, line.data(), size);
}

void validate(const Copy &copy) {
  validateBox(copy.to, copy.extent, copy.toPitch);
  validateBox(copy.from, copy.extent, copy.fromPitch);
}

void validate(const Fill &fill) {
  validateBox(fill.to, fill.extent, fill.pitch);
  require(fill.extent.rowBytes % fill.pattern.size() == 0, Fault::InvalidValue,
          "the pattern does not fit the row");
}

} // namespace crosslane
