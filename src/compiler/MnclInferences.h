// What MNCL's public programs do not settle, and we had to choose. The compiler and the host
// library take each choice from here, and docs/mncore.md lists them.
#pragma once

#include <cstdint>

namespace crosslane::mncl::inferred {

/// A buffer is dealt to the four groups' DRAMs in pieces of this many long words.
constexpr uint32_t stripeLongWords = 16;

/// The long words that one unit of a builtin's length stands for.
constexpr uint32_t mallocUnit = 1;
constexpr uint32_t downloadUnit = 16;
constexpr uint32_t uploadUnit = 1;

/// Moving a DRAM pointer by n bytes moves it by n over this in each group's own DRAM.
constexpr uint32_t dramPointerDivisor = 1;

/// The long word that the board holds for eight bytes of the host's, and the reverse. A kernel's
/// variables are little-endian, so as it stands they have the host's order of elements: the even
/// float is the low word.
constexpr uint64_t laneOrder(uint64_t longWord) { return longWord; }

/// `scatter` and `gather` move each 32 bytes of a PE through a block of their own. Each group's
/// share of a block goes to its L2Bs in this order.
constexpr uint8_t scatterSides[] = {0, 1};

} // namespace crosslane::mncl::inferred
