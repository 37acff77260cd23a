#pragma once

#include "tools/check/kernel/Admission.h"
#include "tools/check/kernel/Polls.h"
#include "tools/check/kernel/RaceCheck.h"
#include "tools/check/kernel/UnsetValues.h"

namespace crosslane::check {

/// A kernel makes an atomic access itself, between two events. The first tells it where, and the
/// second tells us what came of it.
class Atomics {
public:
  Atomics(Block &block, Targets &targets, Admission &admission, Synchronisation &order,
          UnsetValues &unset, RaceCheck &races, Polls &polls)
      : block(block), targets(targets), admission(admission), order(order), unset(unset),
        races(races), polls(polls) {}

  void beginBlock() { pending.resize(block.threads); }

  /// For watch::Event::Redirect, and then for watch::Event::Atomic.
  void redirect(const Event &event);
  void finish(const Event &event);

private:
  /// What the first event found, for the second.
  struct Pending {
    uint64_t valueBefore = 0;
    uint32_t taint = 0;
    bool isAdmitted = false;
  };

  void finishLane(const Event &event, unsigned lane, bool wrote);

  Block &block;
  Targets &targets;
  Admission &admission;
  Synchronisation &order;
  UnsetValues &unset;
  RaceCheck &races;
  Polls &polls;
  std::vector<Pending> pending;
  /// Where a refused atomic goes.
  alignas(16) std::array<std::byte, 16> nowhere{};
};

} // namespace crosslane::check
