#include "device/cpu/Transfers.h"

#include <algorithm>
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

/// `line` is a copy, so that the compiler keeps it in registers.
void fillRun(std::byte *to, size_t bytes, const std::array<std::byte, Pattern::longest> line) {
  for (; bytes >= line.size(); bytes -= line.size(), to += line.size())
    std::memcpy(to, line.data(), line.size());
  std::memcpy(to, line.data(), bytes);
}

} // namespace

void transfer(const Copy &copy, size_t begin, size_t end) {
  forEachRun(copy.extent, begin, end, [&](const Position &position, size_t bytes) {
    std::memmove(static_cast<std::byte *>(copy.to) + position.offset(copy.toPitch),
                 static_cast<const std::byte *>(copy.from) + position.offset(copy.fromPitch),
                 bytes);
  });
}

void transfer(const Fill &fill, size_t begin, size_t end) {
  const auto &line = fill.pattern.repeated();
  const bool isOneByte = std::equal(line.begin() + 1, line.end(), line.begin());
  forEachRun(fill.extent, begin, end, [&](const Position &position, size_t bytes) {
    std::byte *to = static_cast<std::byte *>(fill.to) + position.offset(fill.pitch);
    if (isOneByte)
      std::memset(to, static_cast<int>(line[0]), bytes);
    else
      fillRun(to, bytes, line);
  });
}

} // namespace crosslane::cpu
