#include "device/tensix/compute/Dst.h"

#include "device/tensix/compute/Partners.h"

#include <fmt/format.h>

namespace crosslane::tensix {
namespace {

using findings::Severity;
using findings::kind::apiMisuse;

constexpr const char *forCommit = "for MATH to call tile_regs_commit";
constexpr const char *onePair =
    "use either acquire_dst and release_dst, or the four tile_regs functions, once for each round";

} // namespace

Dst::Dst(const ComputeSettings &settings)
    : precision(settings.hasFloat32Dst ? Precision::Float32 : Precision::Bfloat16),
      tileCount(settings.hasFloat32Dst ? 8 : 16), sectionCount(settings.syncsWholeDst ? 1 : 2),
      sectionTiles(tileCount / sectionCount) {}

void Dst::acquire(Risc &math) {
  if (mathHolds)
    math.report([] {
      return Mistake{apiMisuse, "DST is acquired again without having been committed",
                     "call tile_regs_commit after each round's operations", Severity::Warning};
    });
  takeForMath(math);
}

void Dst::takeForMath(Risc &math) {
  waitFor(
      math, Processor::Pack, [&] { return commits < releases + sectionCount; },
      "for PACK to call tile_regs_release");
  math.acquire(sectionAt(commits).released);
  mathHolds = true;
}

// An extra commit with an extra release passes an empty section along, which is harmless.
void Dst::commit(Risc &math) {
  if (!mathHolds) {
    math.report([] {
      return Mistake{apiMisuse, "DST is committed without having been acquired", onePair,
                     Severity::Warning};
    });
    takeForMath(math);
  }
  sectionAt(commits++).committed = math.release();
  mathHolds = false;
  math.core.hasProgressed = true;
}

void Dst::wait(Risc &pack) {
  if (packHolds)
    pack.report([] {
      return Mistake{apiMisuse, "DST is waited for again without having been released",
                     "call tile_regs_release after each round's packing", Severity::Warning};
    });
  waitFor(pack, Processor::Math, [&] { return commits > releases; }, forCommit);
  pack.acquire(sectionAt(releases).committed);
  packHolds = true;
}

void Dst::takeForPackUnasked(Risc &pack) {
  waitWhileAlive(pack, Processor::Math, [&] { return commits > releases; }, forCommit);
  pack.acquire(sectionAt(releases).committed);
  packHolds = true;
}

void Dst::release(Risc &pack) {
  if (!packHolds) {
    pack.report([] {
      return Mistake{apiMisuse, "DST is released without having been waited for", onePair,
                     Severity::Warning};
    });
    takeForPackUnasked(pack);
  }
  definedTiles &= ~(((1U << sectionTiles) - 1) << placeOf(releases, 0));
  Section &section = sectionAt(releases++);
  section.released = pack.release();
  section.hasReduction = false;
  packHolds = false;
  pack.core.hasProgressed = true;
}

Tile &Dst::forMath(Risc &math, uint32_t index) {
  if (!mathHolds) [[unlikely]] {
    math.report([] {
      return Mistake{apiMisuse, "MATH uses DST without having acquired it",
                     "put the operation between tile_regs_acquire and tile_regs_commit"};
    });
    takeForMath(math);
  }
  return tileAt(math, commits, index);
}

const Tile &Dst::forPack(Risc &pack, uint32_t index) {
  if (!packHolds) [[unlikely]] {
    pack.report([] {
      return Mistake{apiMisuse, "PACK reads DST without having waited for it",
                     "put the packing between tile_regs_wait and tile_regs_release"};
    });
    takeForPackUnasked(pack);
  }
  return tileAt(pack, releases, index);
}

bool Dst::isCleared(uint32_t mathIndex) const {
  return !(definedTiles >> placeOf(commits, mathIndex) & 1);
}

// As on a card, an index past the section reaches the other one.
uint32_t Dst::placeOf(uint64_t turn, uint32_t index) const {
  return ((turn & (sectionCount - 1)) * sectionTiles + index) & (tileCount - 1);
}

Tile &Dst::tileAt(Risc &risc, uint64_t turn, uint32_t index) {
  if (index >= sectionTiles) [[unlikely]]
    reportIndex(risc, index);
  const uint32_t place = placeOf(turn, index);
  if (!(definedTiles >> place & 1))
    tiles[place].fill(0);
  definedTiles |= 1U << place;
  return tiles[place];
}

void Dst::reportIndex(Risc &risc, uint32_t index) const {
  risc.report([&] {
    const bool isWhole = sectionCount == 1;
    return Mistake{findings::kind::outOfBounds,
                   fmt::format("DST index {} is past the {} tiles of {} DST in {}-bit mode", index,
                               sectionTiles, isWhole ? "all of" : "half of",
                               tileCount == 8 ? 32 : 16),
                   fmt::format("work on at most {} tiles in a round{}", sectionTiles,
                               isWhole ? "" : ", or set dst_full_sync_en to have twice as many")};
  });
}

} // namespace crosslane::tensix
