#pragma once

#include "tools/check/kernel/BadAccesses.h"
#include "tools/check/kernel/RaceCheck.h"
#include "tools/check/kernel/Targets.h"
#include "tools/check/kernel/UnsetValues.h"

namespace crosslane::check {

/// Makes a block's accesses, or refuses them. A refused read gives 0.
class Accesses {
public:
  Accesses(Block &block, Targets &targets, Synchronisation &order, UnsetValues &unset)
      : block(block), targets(targets), order(order), unset(unset), races(block, order) {}

  void beginBlock();

  // One for each of those events.
  void load(const Event &event);
  void store(const Event &event);
  void copy(const Event &event);
  void fill(const Event &event);
  void redirect(const Event &event);
  void atomic(const Event &event);
  void index(const Event &event);

private:
  /// The access that a bad index is for comes next, at the same place.
  struct Refusal {
    Lanes lanes = 0;
    uint32_t place = watch::none;
  };

  /// What Redirect found, for Atomic.
  struct Pending {
    uint64_t valueBefore = 0;
    uint32_t taint = 0;
    bool isAdmitted = false;
  };

  /// Null if the access must not be made.
  const Target *admit(const Attempt &attempt, uint64_t provenance);
  Lanes takeRefused(const Event &event);
  /// The object outside private memory that all of the lanes may access as they do; else null.
  const Target *admitAll(const Event &event, Lanes lanes, const Runs &runs, bool writes);
  /// These do the work of the next two, for the usual access: one that is admitted as a whole, and
  /// that concerns no taint, wait or signal. They give false, and do nothing, for any other.
  bool loadAll(const Event &event, Lanes lanes, auto bytes);
  bool storeAll(const Event &event, Lanes lanes, auto bytes);
  /// The same for private memory, a lane at a time. They give the lanes that they have left.
  Lanes loadPrivate(const Event &event, Lanes lanes, auto bytes);
  Lanes storePrivate(const Event &event, Lanes lanes, auto bytes);
  PrivateVariable *admitPrivate(const Event &event, unsigned lane, size_t bytes);
  void loadLanes(const Event &event, Lanes lanes, auto bytes);
  void storeLanes(const Event &event, Lanes lanes, auto bytes);
  void finishAtomic(const Event &event, unsigned lane, bool wrote);
  void notePoll(const Event &event, unsigned lane, const Target &target, uint64_t value);
  void giveWayNowAndThen();

  Block &block;
  Targets &targets;
  Synchronisation &order;
  UnsetValues &unset;
  RaceCheck races;
  Deadlocks &deadlocks = block.checker.deadlocks;
  std::vector<Refusal> refusals;
  std::vector<Pending> pending;
  uint32_t polls = 0;
  /// Where a refused atomic goes.
  alignas(16) std::array<std::byte, 16> nowhere{};
};

} // namespace crosslane::check
