#pragma once

#include "compiler/CpuAbi.h"

#include <bit>
#include <span>
#include <vector>

namespace crosslane::cpu {

/// One thread of the reference engine, and where it has stopped.
struct Thread {
  enum class State : uint8_t { Ready, AtCollective, GivingWay, AtBarrier, Finished };

  State state = State::Ready;
  /// The positions of the calls that it is in, then its own. Lower is further behind.
  std::vector<uint32_t> place;

  abi::Collective collective = abi::Collective::Sync;
  uint64_t mask = 0;
  uint32_t value = 0;
  uint32_t sourceLane = 0;
  uint64_t result = 0;

  /// Digests of what this trip of a polling loop has read, and the one before.
  uint64_t observed = 0;
  uint64_t observedBefore = 0;
  /// Grows while its polling holds up its siblings, and faster when nothing changes.
  uint32_t impatience = 0;

  void *fiber = nullptr;
  std::byte *stack = nullptr;
};

using LaneSet = uint64_t;

void forEachLane(LaneSet lanes, auto visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

/// The lanes that have neither finished nor reached a barrier.
LaneSet lanesInPlay(std::span<const Thread> warp);

/// The threads to resume next: those furthest behind that can go on, so that the warp stays in
/// step and reconverges. Performs their collective. Empty when none can go on.
LaneSet selectLanes(std::span<Thread> warp, uint32_t warpSize);

} // namespace crosslane::cpu
