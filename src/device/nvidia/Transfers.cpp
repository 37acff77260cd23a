#include "device/nvidia/Transfers.h"

#include <cstring>

namespace crosslane::nvidia {
namespace {

bool isDense(const Extent &extent, const Pitch &pitch) {
  return spannedBytes(extent, pitch) == bytesIn(extent);
}

template <typename Byte> Byte *after(Byte *start, size_t bytes) {
  return static_cast<std::conditional_t<std::is_const_v<Byte>, const char, char> *>(start) + bytes;
}

/// It may be another GPU's.
bool isKnownToDriver(Context &context, const void *address) {
  constexpr int memoryType = 2;
  unsigned type = 0;
  return context.cu.pointerAttribute.attempt(&type, memoryType, address) == success;
}

BoxEnd endAt(Context &context, const void *start, const Extent &extent, const Pitch &pitch) {
  const size_t row = extent.rows > 1 ? pitch.row : extent.rowBytes;
  return {.kind = isKnownToDriver(context, start) ? BoxEnd::Unified : BoxEnd::Host,
          .host = start,
          .device = start,
          .pitch = row,
          .rowsInSlice = extent.slices > 1 ? pitch.slice / row : extent.rows};
}

bool copiesInStages(Context &context, StreamHandle stream, const Copy &copy, size_t bytes) {
  if (bytes < Staging::leastBytes)
    return false;
  const auto isOnDevice = [&](const void *address) {
    return context.find(address).value_or(Allocation{.kind = MemoryKind::Pinned}).kind ==
           MemoryKind::Device;
  };
  const bool toHost = isOnDevice(copy.from);
  return toHost != isOnDevice(copy.to) &&
         (copy.keepsPagesOnHost || !isKnownToDriver(context, toHost ? copy.to : copy.from)) &&
         context.staging.copy(context, stream, copy.to, copy.from, bytes, toHost);
}

/// The fewest bytes that repeat.
size_t periodOf(const Pattern &pattern) {
  const std::byte *bytes = pattern.repeated().data();
  size_t period = pattern.size();
  while (period > 1 && std::memcmp(bytes, bytes + (period / 2), period / 2) == 0)
    period /= 2;
  return period;
}

void fillLine(const Driver &cu, StreamHandle stream, void *start, size_t bytes,
              const Pattern &pattern) {
  const size_t period = periodOf(pattern);
  const auto *line = reinterpret_cast<const uint8_t *>(pattern.repeated().data());
  uint32_t word = 0;
  std::memcpy(&word, line, sizeof word);
  if (period == 1)
    return cu.fillLineOfBytes(start, line[0], bytes, stream);
  if (period <= sizeof word && (reinterpret_cast<uintptr_t>(start) | bytes) % sizeof word == 0)
    return cu.fillLineOfWords(start, word, bytes / sizeof word, stream);
  // The driver has no longer pattern, so the start is written and then doubled.
  size_t done = std::min(bytes, Pattern::longest);
  cu.copy(start, line, done, stream);
  for (; done < bytes; done *= 2)
    cu.copy(after(start, done), start, std::min(done, bytes - done), stream);
}

} // namespace

void issue(Context &context, StreamHandle stream, const Copy &copy) {
  const auto &[to, from, extent, toPitch, fromPitch, keepsPagesOnHost] = copy;
  if (bytesIn(extent) == 0)
    return;
  if (isDense(extent, toPitch) && isDense(extent, fromPitch)) {
    if (!copiesInStages(context, stream, copy, bytesIn(extent)))
      context.cu.copy(to, from, bytesIn(extent), stream);
    return;
  }
  if (extent.rows == 1)
    return issue(
        context, stream,
        Copy{to, from, {extent.rowBytes, extent.slices}, {toPitch.slice}, {fromPitch.slice}});
  // The driver's slices are whole numbers of rows, and its pitches have 31 bits.
  const bool cutsRows = std::max(toPitch.row, fromPitch.row) > INT32_MAX;
  if (extent.slices > 1 &&
      (cutsRows || toPitch.slice % toPitch.row != 0 || fromPitch.slice % fromPitch.row != 0)) {
    for (size_t slice = 0; slice < extent.slices; ++slice)
      issue(context, stream,
            Copy{after(to, slice * toPitch.slice),
                 after(from, slice * fromPitch.slice),
                 {extent.rowBytes, extent.rows},
                 toPitch,
                 fromPitch});
  } else if (cutsRows) {
    for (size_t row = 0; row < extent.rows; ++row)
      context.cu.copy(after(to, row * toPitch.row), after(from, row * fromPitch.row),
                      extent.rowBytes, stream);
  } else {
    const BoxCopy box{endAt(context, from, extent, fromPitch), endAt(context, to, extent, toPitch),
                      extent.rowBytes, extent.rows, extent.slices};
    context.cu.copyBox(&box, stream);
  }
}

void issue(Context &context, StreamHandle stream, const Fill &fill) {
  const auto &[to, extent, pitch, pattern] = fill;
  if (bytesIn(extent) == 0)
    return;
  if (isDense(extent, pitch))
    return fillLine(context.cu, stream, to, bytesIn(extent), pattern);
  if (periodOf(pattern) == 1 && extent.rows > 1) {
    context.cu.fillBytes(to, pitch.row, static_cast<uint8_t>(pattern.repeated()[0]),
                         extent.rowBytes, extent.rows, stream);
  } else {
    fillLine(context.cu, stream, to, extent.rowBytes, pattern);
    for (size_t done = 1; done < extent.rows; done *= 2)
      issue(context, stream,
            Copy{after(to, done * pitch.row),
                 to,
                 {extent.rowBytes, std::min(done, extent.rows - done)},
                 pitch,
                 pitch});
  }
  for (size_t done = 1; done < extent.slices; done *= 2)
    issue(context, stream,
          Copy{after(to, done * pitch.slice),
               to,
               {extent.rowBytes, extent.rows, std::min(done, extent.slices - done)},
               pitch,
               pitch});
}

} // namespace crosslane::nvidia
