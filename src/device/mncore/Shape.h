// The board's tree of units, and the sizes of its memories.
#pragma once

#include <cstdint>

namespace crosslane::mncore {

using Word = uint32_t;
/// The word at the even address is its high half.
using LongWord = uint64_t;

constexpr unsigned groupCount = 4;
constexpr unsigned l2bsPerGroup = 2;
constexpr unsigned l1bsPerL2b = 8;
constexpr unsigned mabsPerL1b = 16;
constexpr unsigned pesPerMab = 4;

constexpr unsigned l2bCount = groupCount * l2bsPerGroup;
constexpr unsigned l1bCount = l2bCount * l1bsPerL2b;
constexpr unsigned pesPerL1b = mabsPerL1b * pesPerMab;
constexpr unsigned peCount = l1bCount * pesPerL1b;

constexpr unsigned cyclesPerStep = 4;
/// What passes between a PE's memories and its units in one cycle.
constexpr unsigned busWords = 4;

constexpr uint32_t dramLongWords = 1U << 29;
constexpr uint32_t pdmLongWords = 1U << 19;
constexpr uint32_t l2bmLongWords = 32768;
constexpr uint32_t l1bmLongWords = 8192;
constexpr uint32_t lmWords = 4096;
constexpr uint32_t grfWords = 512;
constexpr uint32_t darEntries = 1024;
constexpr uint32_t darBufferEntries = 512;

/// The long words that a DAR entry names, and that transfers deal to one unit at a time.
constexpr uint32_t pieceLongWords = 16;

} // namespace crosslane::mncore
