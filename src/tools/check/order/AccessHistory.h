#pragma once

#include "tools/check/memory/ZeroedArray.h"
#include "tools/check/order/Bounds.h"

#include <algorithm>
#include <array>
#include <bit>

namespace crosslane::check {

/// For each word of some memory, up to three earlier accesses that a later one could race with.
/// They lie in planes, each made when some word first needs it.
///
/// Of many accesses of one kind it keeps the first and the last. Threads run in order, so what is
/// unordered with any of them is unordered with one of those.
class AccessHistory {
public:
  explicit AccessHistory(size_t bytes) : size(bytes) {}
  AccessHistory(const AccessHistory &) = delete;
  AccessHistory &operator=(const AccessHistory &) = delete;
  ~AccessHistory() { forget(0); }

  /// Compares an access with the earlier ones, and keeps it. The judge is a Bounds that also has
  /// `examine(earlier, offset)`, for a conflict: it reports any race, and says if they are ordered.
  void add(size_t offset, size_t bytes, Record access, auto &judge) {
    if (judge.era != era) [[unlikely]]
      forget(judge.era);
    if (((offset | bytes) & 3) != 0 && cellShift != 0 && access.writes()) [[unlikely]]
      keepBytesApart();
    const size_t cellBytes = size_t{1} << cellShift;
    for (const size_t end = offset + bytes; offset < end;) {
      const size_t first = offset & (cellBytes - 1);
      if (first == 0 && cellShift == 2 && end - offset >= 4 * shortestRow) {
        const unsigned words = std::min<size_t>((end - offset) / 4, longestRow);
        for (uint64_t left = addToRow(offset, words, access, std::countr_zero(longestRow), judge);
             left != 0; left &= left - 1)
          addToCell(offset / 4 + std::countr_zero(left), access.on(0xf), judge);
        offset += size_t{4} * words;
        continue;
      }
      const size_t count = std::min(cellBytes - first, end - offset);
      addToCell(offset >> cellShift, access.on(((1U << count) - 1) << first), judge);
      offset += count;
    }
  }

  /// Whether the next two may stand for `add`, unless for a write to part of a word.
  [[nodiscard]] bool keepsWords(uint64_t currentEra) const {
    return cellShift == 2 && era == currentEra;
  }
  [[gnu::always_inline]] void addInWord(size_t offset, size_t bytes, Record access,
                                        const auto &judge) {
    addToCell(offset >> 2, access.on(((1U << bytes) - 1) << (offset & 3)), judge);
  }

  static constexpr size_t shortestRow = 4;
  static constexpr size_t longestRow = 64;
  /// Adds accesses to words in a row, all at once. Word i is that of the record's thread plus
  /// `i >> threadShift`. It gives a bit for each word that it has left to addInWord.
  uint64_t addToRow(size_t offset, unsigned words, Record first, unsigned threadShift,
                    const Bounds &bounds);

  /// The accesses to one byte. Their ticks may be dead.
  [[nodiscard]] std::vector<Record> at(size_t offset, uint64_t currentEra) const;

private:
  static constexpr unsigned mostPlanes = 3;

  [[gnu::always_inline]] void addToCell(size_t cell, Record access, auto &judge) {
    Record *vacant = nullptr;
    Record *lastAlike = nullptr;
    bool hasTwoAlike = false;
#pragma unroll
    for (const ZeroedArray<Record> &plane : planes) {
      if (!plane.data())
        break;
      Record &earlier = plane.data()[cell];
      if (earlier.tick() >= judge.deadBelow) {
        const bool isOrdered =
            judge.isPlainlyOrdered(earlier, access) ||
            (earlier.conflictsWith(access) &&
             judge.examine(earlier, (cell << cellShift) +
                                        std::countr_zero(earlier.bytes() & access.bytes())));
        if (!isOrdered || !access.covers(earlier)) {
          if (earlier.isAlike(access)) {
            hasTwoAlike = lastAlike != nullptr;
            lastAlike = lastAlike && lastAlike->tick() > earlier.tick() ? lastAlike : &earlier;
          }
          continue;
        }
        earlier = {};
      }
      vacant = vacant ? vacant : &earlier;
    }
    *(hasTwoAlike ? lastAlike : vacant ? vacant : makeRoom(cell, lastAlike)) = access;
  }

  /// With all planes taken, the latest read is the most expendable.
  [[gnu::always_inline]] Record *makeRoom(size_t cell, Record *alike) {
    if (planeCount < mostPlanes)
      return addPlane() + cell;
    if (alike)
      return alike;
    const auto moreExpendable = [](Record *first, Record *second) {
      const auto rank = [](Record record) {
        return (uint64_t{!record.writes()} << Record::tickBits) | record.tick();
      };
      return rank(*second) > rank(*first) ? second : first;
    };
    return moreExpendable(moreExpendable(planes[0].data() + cell, planes[1].data() + cell),
                          planes[2].data() + cell);
  }

  Record *addPlane();
  void keepBytesApart();
  void forget(uint64_t newEra);

  std::array<ZeroedArray<Record>, mostPlanes> planes;
  unsigned planeCount = 0;
  unsigned cellShift = 2;
  uint64_t era = 0;
  const size_t size;
};

} // namespace crosslane::check
