#pragma once

#include "tools/check/kernel/Accesses.h"
#include "tools/check/kernel/Atomics.h"
#include "tools/check/kernel/Barriers.h"
#include "tools/check/kernel/Meetings.h"

namespace crosslane::check {

/// Hands each of a block's events to the check that it concerns.
class BlockCheck final : public BlockWatcher {
public:
  explicit BlockCheck(LaunchCheck &launch) : block(launch) {}

  /// With the turn, which onEnd gives up.
  void begin(abi::BlockContext &context);

  void onEvent(uint32_t site, uint32_t firstThread, Lanes lanes,
               uint32_t uniformOperands) noexcept override;
  void onStall(void (*giveWay)()) noexcept override;
  void onEnd(bool hasFinished) noexcept override;

private:
  /// A taint and a provenance on their way through a call.
  using Passed = std::pair<uint32_t, uint64_t>;

  void beginTurn();
  void onVisibleEvent(const Event &event);
  void onLaneEvent(const Event &event, unsigned lane);
  void onHint(const Event &event);
  void reportNonFinite(const Event &event);
  void free(const Event &event, unsigned lane);

  watch::Exchange exchange;
  Block block;
  Targets targets{block};
  Synchronisation order{block};
  UnsetValues unset{block};
  Admission admission{block, targets};
  RaceCheck races{block, order};
  Polls polls{block};
  Accesses accesses{block, admission, order, unset, races, polls};
  Atomics atomics{block, targets, admission, order, unset, races, polls};
  Barriers barriers{block, order};
  Meetings meetings{block, order, unset};
  /// By thread and slot.
  std::vector<std::vector<Passed>> passed;
  Activity::Token holdUp;
};

} // namespace crosslane::check
