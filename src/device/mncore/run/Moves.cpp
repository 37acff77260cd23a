// MV instructions. Each is done at once; only the checker knows that it could still be under way.
#include "device/mncore/run/Transfers.h"

#include <algorithm>

namespace crosslane::mncore {
namespace {

using Piece = std::array<LongWord, pieceLongWords>;

Window windowOf(const DramBuffer &buffer, unsigned group) {
  return {buffer.address, int64_t{buffer.address} + buffer.longWords[group]};
}

/// The buffer that has the address, or else the gap between buffers.
Window windowAround(const Launch &launch, unsigned group, int64_t address) {
  Window gap;
  for (const DramBuffer &buffer : launch.buffers) {
    const Window window = windowOf(buffer, group);
    if (window.begin <= address && address < window.end)
      return window;
    if (window.begin != window.end)
      gap.end = std::min(gap.end, window.begin + (window.begin > address ? 0 : dramLongWords));
  }
  return gap;
}

/// One end of one channel.
class Terminal {
public:
  Terminal(const Move &move, const MoveEnd &end, unsigned channel, const Addressing &addressing)
      : move(move), end(end), channel(channel), addressing(addressing) {
    for (unsigned index = 0; index < end.units; ++index)
      starts[index] = startOf(end.firstUnit + channel * end.channelStride + index * end.unitStride);
  }

  /// How many memories have each piece.
  [[nodiscard]] unsigned copies() const { return end.isDealt ? 1 : end.units; }

  [[nodiscard]] FarPlace placeOf(uint32_t piece, unsigned copy) const {
    FarPlace place = starts[end.isDealt ? piece % end.units : copy];
    const uint32_t position = end.isDealt ? piece / end.units * move.channels + channel : piece;
    if (!end.isIndirect) {
      place.address += int64_t{position} * pieceLongWords;
      return place;
    }
    const uint32_t entry = (end.start.address + position / move.piecesPerDarEntry) % darEntries;
    place.address = addressing.dar.entries[place.unit][entry] * pieceLongWords % dramLongWords;
    place.window = windowAround(addressing.launch, place.unit, place.address);
    place.address += int64_t{position % move.piecesPerDarEntry} * pieceLongWords;
    return place;
  }

private:
  [[nodiscard]] FarPlace startOf(unsigned unit) const {
    const FarOperand &start = end.start;
    if (start.space != Space::Dram)
      return {start.space, unit, start.address, addressing.program.windowOf(start)};
    if (!start.region) {
      const int64_t address = start.address & (dramLongWords - 1);
      return {Space::Dram, unit, address, windowAround(addressing.launch, unit, address)};
    }
    const uint32_t argument = addressing.program.regions[*start.region].argument;
    const Window window = windowOf(addressing.launch.arguments[argument].buffer, unit);
    return {Space::Dram, unit, window.begin + start.address, window};
  }

  const Move &move;
  const MoveEnd &end;
  unsigned channel;
  const Addressing &addressing;
  std::array<FarPlace, l2bCount> starts;
};

/// Eight L2BMs are reduced within each group first, and then across the groups.
Piece reduced(Reduction reduction, std::span<const Piece> pieces, const Medium &medium) {
  std::array<Piece, groupCount> ofGroups;
  if (pieces.size() == l2bCount) {
    for (unsigned group = 0; group < groupCount; ++group)
      ofGroups[group] =
          reduced(reduction, pieces.subspan(group * l2bsPerGroup, l2bsPerGroup), medium);
    pieces = ofGroups;
  }
  std::array<const LongWord *, groupCount> terms{};
  std::ranges::transform(pieces, terms.begin(), [](const Piece &piece) { return piece.data(); });
  Piece result;
  medium.reduce(reduction, {terms.data(), pieces.size()}, result);
  return result;
}

} // namespace

void runMove(const Move &move, const Addressing &addressing, Medium &medium) {
  for (unsigned channel = 0; channel < move.channels; ++channel) {
    const Terminal from(move, move.from, channel, addressing);
    const Terminal to(move, move.to, channel, addressing);
    for (uint32_t piece = 0; piece < move.pieces; ++piece) {
      std::array<Piece, l2bCount> pieces;
      for (unsigned copy = 0; copy < from.copies(); ++copy)
        medium.read(from.placeOf(piece, copy), pieces[copy]);
      if (move.reduction)
        pieces[0] = reduced(*move.reduction, {pieces.data(), from.copies()}, medium);
      for (unsigned copy = 0; copy < to.copies(); ++copy)
        medium.write(to.placeOf(piece, copy), pieces[0]);
    }
  }
}

} // namespace crosslane::mncore
