#pragma once

#include "compiler/WatchAbi.h"

#include <bit>

namespace crosslane::check {

/// A bit for each lane of a warp.
using Lanes = uint64_t;

constexpr Lanes only(unsigned lane) { return Lanes{1} << lane; }

[[gnu::always_inline]] inline void forEachLane(Lanes lanes, auto visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

/// What some lanes of one warp do at a site. watch::Event lists the operands and results.
struct Event {
  struct Operand {
    uint64_t operator[](unsigned lane) const { return values[lane & laneBits]; }

    const uint64_t *values;
    /// 0 if it is uniform.
    unsigned laneBits;
  };

  [[nodiscard]] Operand operand(unsigned index) const {
    return {exchange.operands[index], ((uniformOperands >> index) & 1) - 1};
  }
  [[nodiscard]] uint64_t operand(unsigned index, unsigned lane) const {
    return operand(index)[lane];
  }
  void give(unsigned index, unsigned lane, uint64_t result) const {
    exchange.results[index][lane] = result;
  }

  [[nodiscard]] bool has(uint32_t trait) const { return (site.traits & trait) != 0; }
  [[nodiscard]] bool isUniform() const {
    return uniformOperands == (1U << watch::operandCount) - 1;
  }
  [[nodiscard]] unsigned firstLane() const { return std::countr_zero(lanes); }
  [[nodiscard]] uint32_t thread(unsigned lane) const { return firstThread + lane; }

  const watch::Site &site;
  uint32_t siteIndex;
  uint32_t warp;
  uint32_t firstThread;
  Lanes lanes;
  uint32_t uniformOperands;
  watch::Exchange &exchange;
};

} // namespace crosslane::check
