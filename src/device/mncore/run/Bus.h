// A step's data for the 64 PEs of one L1B. A row holds the same word of each, so loops over PEs
// vectorise.
#pragma once

#include "device/mncore/Shape.h"

#include <array>

namespace crosslane::mncore {

struct alignas(64) Row : std::array<Word, pesPerL1b> {};

inline constexpr Row zeroRow{};

/// By cycle and word. Word 0 is the highest.
using View = std::array<std::array<const Row *, busWords>, cyclesPerStep>;

inline constexpr View zeroView = [] {
  View view{};
  for (auto &cycle : view)
    cycle.fill(&zeroRow);
  return view;
}();

struct Bus {
  std::array<std::array<Row, busWords>, cyclesPerStep> words;
  std::array<Row, cyclesPerStep> flags;
  /// The words from here on count as zero.
  unsigned width;

  [[nodiscard]] View view() const {
    View view;
    for (unsigned cycle = 0; cycle < cyclesPerStep; ++cycle)
      for (unsigned word = 0; word < busWords; ++word)
        view[cycle][word] = word < width ? &words[cycle][word] : &zeroRow;
    return view;
  }
};

constexpr LongWord joined(Word high, Word low) { return LongWord{high} << 32 | low; }

/// The same place of every MAB side by side, for work that mixes a MAB's PEs.
using ByMab = std::array<std::array<Word, mabsPerL1b>, pesPerMab>;

[[gnu::always_inline]] inline void sortByMab(const Row &row, ByMab &__restrict sorted) {
  for (unsigned mab = 0; mab < mabsPerL1b; ++mab)
    for (unsigned pe = 0; pe < pesPerMab; ++pe)
      sorted[pe][mab] = row[mab * pesPerMab + pe];
}

[[gnu::always_inline]] inline void sortByPe(const ByMab &sorted, Row &__restrict row) {
  for (unsigned mab = 0; mab < mabsPerL1b; ++mab)
    for (unsigned pe = 0; pe < pesPerMab; ++pe)
      row[mab * pesPerMab + pe] = sorted[pe][mab];
}

/// A long word of each PE, the high words first. As numbers, it is a vector or a matrix's row.
using MabVectors = std::array<ByMab, 2>;

/// The vectors' elements, counted through a MAB's PEs.
template <unsigned Bits>
[[gnu::always_inline]] inline auto elementOf(const MabVectors &vectors, unsigned index,
                                             unsigned mab) {
  const unsigned pe = index * Bits / 64;
  if constexpr (Bits == 64)
    return joined(vectors[0][pe][mab], vectors[1][pe][mab]);
  else if constexpr (Bits == 32)
    return vectors[index % 2][pe][mab];
  else
    return (vectors[index / 2 % 2][pe][mab] >> (index % 2 == 0 ? 16 : 0)) & 0xffff;
}

/// The two halves of a word must be set in order.
template <unsigned Bits>
[[gnu::always_inline]] inline void setElement(MabVectors &vectors, unsigned index, unsigned mab,
                                              auto value) {
  const unsigned pe = index * Bits / 64;
  if constexpr (Bits == 64) {
    vectors[0][pe][mab] = value >> 32;
    vectors[1][pe][mab] = value;
  } else if constexpr (Bits == 32) {
    vectors[index % 2][pe][mab] = value;
  } else {
    Word &word = vectors[index / 2 % 2][pe][mab];
    word = index % 2 == 0 ? value << 16 : word | value;
  }
}

} // namespace crosslane::mncore
