// All of a board's state. The checker keeps a second one, with a mark in place of each word.
#pragma once

#include "device/mncore/run/Bus.h"
#include "device/mncore/vsm/Program.h"

#include <memory>
#include <unordered_map>

namespace crosslane::mncore {

constexpr unsigned matrixRows = 16;
using Matrix = std::array<MabVectors, matrixRows>;

/// The most that one step moves between an L1BM and its PEs.
using L1bmBlock = std::array<LongWord, cyclesPerStep * pesPerL1b>;

struct L1b {
  /// The rows of a memory, a base register, or the masks' entries with their cycles.
  [[nodiscard]] const Row *rowsOf(Store store) const {
    return &rows[starts[static_cast<int>(store)]];
  }
  Row *rowsOf(Store store) { return &rows[starts[static_cast<int>(store)]]; }

  [[nodiscard]] const Bus &forwarded(Unit unit) const {
    return buses[static_cast<int>(unit)][forwardedBus[static_cast<int>(unit)]];
  }
  /// Where the unit puts this step's result.
  Bus &output(Unit unit) {
    return buses[static_cast<int>(unit)][forwardedBus[static_cast<int>(unit)] ^ 1];
  }
  /// Ends a step.
  void forwardOutputs(const Step &step);

  static constexpr auto starts = [] {
    std::array<uint32_t, static_cast<int>(Store::Masks) + 2> offsets{};
    for (size_t index = 0; index + 1 < offsets.size(); ++index) {
      const auto store = static_cast<Store>(index);
      offsets[index + 1] = offsets[index] + (isMemory(store) ? wordsOf(store)
                                             : isBase(store) ? 1
                                                             : Mask::firstPattern * cyclesPerStep);
    }
    return offsets;
  }();

  std::array<Row, starts.back()> rows;
  std::array<Matrix, 2> matrices;
  std::array<std::array<Bus, 2>, unitCount> buses;
  std::array<uint8_t, unitCount> forwardedBus;
  /// Whether any PE's base register of LM0, or of LM1, is not zero.
  std::array<bool, 2> hasBase;
  L1bmBlock turnaround;
  std::array<LongWord, l1bmLongWords> l1bm;
};

struct Chip {
  std::array<L1b, l1bCount> l1bs;
  std::array<std::array<LongWord, l2bmLongWords>, l2bCount> l2bms;
};

struct AddressRegisters {
  std::array<std::array<Word, darEntries>, groupCount> entries{};
  std::array<std::array<Word, darBufferEntries>, groupCount> buffers{};
  uint32_t nextEntry = 0;
  uint32_t nextBuffered = 0;
};

/// Starts as zeros, and takes memory only where it is touched.
class Machine {
public:
  Machine();
  Machine(const Machine &) = delete;
  Machine &operator=(const Machine &) = delete;
  ~Machine();

  /// Addresses wrap. Several threads may use L1BMs and L2BMs at once.
  void load(Space space, unsigned unit, uint32_t address, std::span<LongWord> data) const;
  void store(Space space, unsigned unit, uint32_t address, std::span<const LongWord> data);
  void clearDram(unsigned group, uint32_t address, uint32_t longWords);
  void clearChip();

  Chip &chip;
  AddressRegisters dar;

private:
  /// As long as an L1BM, so that every memory is a whole number of them.
  using Page = std::array<LongWord, l1bmLongWords>;

  /// Null for one that is all zeros.
  [[nodiscard]] LongWord *pageOf(Space space, unsigned unit, uint32_t address) const;

  /// Of PDM and DRAM.
  std::unordered_map<uint32_t, std::unique_ptr<Page>> pages;
};

} // namespace crosslane::mncore
