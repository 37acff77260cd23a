#pragma once

#include "tools/check/memory/ZeroedArray.h"
#include "tools/check/order/Record.h"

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

  /// Compares an access with the earlier ones, and keeps it. The judge has:
  ///
  ///   era                          as Timeline::era
  ///   deadBelow                    the tick below which nothing can race any more; not 0
  ///   isPlainlyOrdered(earlier)    a quick test, which may give false
  ///   examine(earlier, offset)     for a conflict: reports any race; whether it is ordered
  void add(size_t offset, size_t bytes, Record access, auto &judge) {
    if (judge.era != era) [[unlikely]]
      forget(judge.era);
    if (((offset | bytes) & 3) != 0 && cellShift != 0 && access.writes()) [[unlikely]]
      keepBytesApart();
    const size_t cellBytes = size_t{1} << cellShift;
    for (const size_t end = offset + bytes; offset < end;) {
      const size_t first = offset & (cellBytes - 1);
      const size_t count = std::min(cellBytes - first, end - offset);
      addToCell(offset >> cellShift, access.on(((1U << count) - 1) << first), judge);
      offset += count;
    }
  }

  /// Whether addToWord may stand for `add`, for accesses to one whole word.
  [[nodiscard]] bool keepsWords(uint64_t currentEra) const {
    return cellShift == 2 && era == currentEra;
  }
  [[gnu::always_inline]] void addToWord(size_t offset, Record access, const auto &judge) {
    addToCell(offset >> 2, access.on(0xf), judge);
  }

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
            judge.isPlainlyOrdered(earlier) ||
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

  Record *makeRoom(size_t cell, Record *alike);
  void keepBytesApart();
  void forget(uint64_t newEra);

  std::array<ZeroedArray<Record>, mostPlanes> planes;
  unsigned planeCount = 0;
  unsigned cellShift = 2;
  uint64_t era = 0;
  const size_t size;
};

} // namespace crosslane::check
