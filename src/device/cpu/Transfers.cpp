#include "device/cpu/Transfers.h"

#include "runtime/Error.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace crosslane::cpu {
namespace {

struct Position {
  size_t column;
  size_t row;
  size_t slice;

  [[nodiscard]] size_t offset(const Pitch &pitch) const {
    return (slice * pitch.slice) + (row * pitch.row) + column;
  }
};

/// Calls `visit(position, bytes)` for each part of a row between the two bytes of the box.
void forEachRun(const Extent &extent, size_t begin, size_t end, auto visit) {
  if (begin == end)
    return;
  const size_t firstRow = begin / extent.rowBytes;
  Position position{begin % extent.rowBytes, firstRow % extent.rows, firstRow / extent.rows};
  while (begin < end) {
    const size_t bytes = std::min(extent.rowBytes - position.column, end - begin);
    visit(position, bytes);
    begin += bytes;
    position.column = 0;
    if (++position.row == extent.rows)
      position = {0, 0, position.slice + 1};
  }
}

uint64_t repeatedToWord(uint64_t pattern, uint32_t patternBytes) {
  for (uint32_t bits = 8 * patternBytes; bits < 64; bits *= 2) {
    pattern &= (uint64_t{1} << bits) - 1;
    pattern |= pattern << bits;
  }
  return pattern;
}

void fillRun(std::byte *to, size_t bytes, uint64_t word) {
  if (word == std::rotl(word, 8)) {
    std::memset(to, static_cast<uint8_t>(word), bytes);
    return;
  }
  for (; bytes >= sizeof word; bytes -= sizeof word, to += sizeof word)
    std::memcpy(to, &word, sizeof word);
  std::memcpy(to, &word, bytes);
}

void validateBox(const void *start, const Extent &extent, const Pitch &pitch) {
  require(spannedBytes(extent, pitch) == 0 || start != nullptr, Fault::InvalidValue,
          "the pointer is null");
}

} // namespace

void validate(const Copy &copy) {
  validateBox(copy.to, copy.extent, copy.toPitch);
  validateBox(copy.from, copy.extent, copy.fromPitch);
}

void validate(const Fill &fill) {
  validateBox(fill.to, fill.extent, fill.pitch);
  require(std::has_single_bit(fill.patternBytes) && fill.patternBytes <= sizeof fill.pattern &&
              fill.extent.rowBytes % fill.patternBytes == 0,
          Fault::InvalidValue, "the pattern does not fit the row");
}

void transfer(const Copy &copy, size_t begin, size_t end) {
  forEachRun(copy.extent, begin, end, [&](const Position &position, size_t bytes) {
    std::memmove(static_cast<std::byte *>(copy.to) + position.offset(copy.toPitch),
                 static_cast<const std::byte *>(copy.from) + position.offset(copy.fromPitch),
                 bytes);
  });
}

void transfer(const Fill &fill, size_t begin, size_t end) {
  const uint64_t word = repeatedToWord(fill.pattern, fill.patternBytes);
  forEachRun(fill.extent, begin, end, [&](const Position &position, size_t bytes) {
    fillRun(static_cast<std::byte *>(fill.to) + position.offset(fill.pitch), bytes, word);
  });
}

} // namespace crosslane::cpu
