#pragma once

#include "tools/check/kernel/Admission.h"
#include "tools/check/kernel/Polls.h"
#include "tools/check/kernel/RaceCheck.h"
#include "tools/check/kernel/UnsetValues.h"

namespace crosslane::check {

/// Makes a block's loads, stores, copies and fills. A read that is not admitted gives 0.
class Accesses {
public:
  Accesses(Block &block, Admission &admission, Synchronisation &order, UnsetValues &unset,
           RaceCheck &races, Polls &polls)
      : block(block), admission(admission), order(order), unset(unset), races(races), polls(polls) {
  }

  // One for each of those events.
  void load(const Event &event);
  void store(const Event &event);
  void copy(const Event &event);
  void fill(const Event &event);

private:
  /// These serve any access, a lane at a time.
  void loadLanes(const Event &event, Lanes lanes, auto bytes);
  void storeLanes(const Event &event, Lanes lanes, auto bytes);
  /// These do the same for the usual access: one that is admitted as a whole, and that concerns no
  /// taint, wait or signal. They give false, and do nothing, for any other.
  bool loadAll(const Event &event, Lanes lanes, auto bytes);
  bool storeAll(const Event &event, Lanes lanes, auto bytes);
  /// The same for private memory, a lane at a time. They give the lanes that they have left.
  Lanes loadPrivate(const Event &event, Lanes lanes, auto bytes);
  Lanes storePrivate(const Event &event, Lanes lanes, auto bytes);

  Block &block;
  Admission &admission;
  Synchronisation &order;
  UnsetValues &unset;
  RaceCheck &races;
  Polls &polls;
  Deadlocks &deadlocks = block.checker.deadlocks;
};

} // namespace crosslane::check
