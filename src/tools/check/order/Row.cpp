#include "tools/check/order/Row.h"

#include "support/x86/Vectorised.h"

#include <algorithm>

// Branches would keep the loops from being vectorised well.
#pragma clang diagnostic ignored "-Wbitwise-instead-of-logical"

namespace crosslane::check {
namespace {

/// One earlier access to a word. A plane that does not exist has no room.
struct Slot {
  Slot() = default;
  Slot(Record earlier, Record access, const Bounds &bounds)
      : record(earlier),
        isOrdered(earlier.isBefore(std::max(bounds.orderedBelow, bounds.deadBelow)) |
                  (!earlier.isBefore(bounds.ownFrom) &
                   (earlier.isBefore(bounds.barrier) | earlier.hasThreadAndMannerOf(access)))),
        isKept(!earlier.isBefore(bounds.deadBelow) & !(isOrdered & earlier.isAlike(access))),
        isRival(!isOrdered & earlier.isAlike(access)) {}

  [[nodiscard]] bool conflicts() const { return !isOrdered & record.writes(); }
  [[nodiscard]] bool yieldsTo(const Slot &other) const {
    return !isRival | (record.tick() <= other.record.tick());
  }

  Record record;
  bool isOrdered = true;
  /// These two are for a read.
  bool isKept = true;
  bool isRival = false;
};

template <unsigned planeCount, bool writes>
uint64_t addTo(Record *__restrict first, Record *__restrict second, Record *__restrict third,
               const Row *given, const Bounds *known) {
  const Row row = *given;
  const Bounds bounds = *known;
  uint64_t left = 0;
#pragma clang loop interleave(disable) vectorize_predicate(enable)
  for (uint64_t word = 0; word < row.words; ++word) {
    const Record access = row.first.byLater(word >> row.threadShift);
    const Slot a(first[word], access, bounds);
    const Slot b = planeCount > 1 ? Slot(second[word], access, bounds) : Slot();
    const Slot c = planeCount > 2 ? Slot(third[word], access, bounds) : Slot();
    const bool hasTwoRivals = (a.isRival & (b.isRival | c.isRival)) | (b.isRival & c.isRival);
    const bool isLeft = writes ? !(a.isOrdered & b.isOrdered & c.isOrdered)
                               : a.conflicts() | b.conflicts() | c.conflicts() |
                                     (!hasTwoRivals & a.isKept & b.isKept & c.isKept);
    const bool takesC =
        !writes & (planeCount > 2) &
        (hasTwoRivals ? c.isRival & a.yieldsTo(c) & b.yieldsTo(c) : a.isKept & b.isKept);
    const bool takesB = !writes & (planeCount > 1) & !takesC &
                        (hasTwoRivals ? b.isRival & a.yieldsTo(b) : a.isKept);
    const auto after = [&](const Slot &slot, bool takes) {
      return slot.record.unless(writes | !slot.isKept, {})
          .unless(takes, access)
          .unless(isLeft, slot.record);
    };
    first[word] = after(a, !takesB & !takesC);
    if (planeCount > 1)
      second[word] = after(b, takesB);
    if (planeCount > 2)
      third[word] = after(c, takesC);
    left |= uint64_t{isLeft} << word;
  }
  return left;
}

template <unsigned planeCount> uint64_t addWith(const Row &row, const Bounds &bounds) {
  const auto [first, second, third] = row.planes;
  return row.first.writes()
             ? vectorised<addTo<planeCount, true>>(first, second, third, &row, &bounds)
             : vectorised<addTo<planeCount, false>>(first, second, third, &row, &bounds);
}

} // namespace

uint64_t Row::add(const Bounds &bounds) const {
  return planeCount == 1   ? addWith<1>(*this, bounds)
         : planeCount == 2 ? addWith<2>(*this, bounds)
                           : addWith<3>(*this, bounds);
}

} // namespace crosslane::check
