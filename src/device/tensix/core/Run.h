#pragma once

#include "device/tensix/check/History.h"
#include "device/tensix/core/Core.h"

#include <chrono>
#include <condition_variable>

namespace crosslane::tensix {

/// Launches that run together. Threads take their cores in turns; a core that cannot go on is
/// parked until another writes to its L1.
class Run {
public:
  explicit Run(std::span<const Launch> launches);
  ~Run();

  /// Gives what ended it early, if anything did.
  std::optional<findings::Finding> toEnd(unsigned threads);

  /// Null if no launch uses it.
  [[nodiscard]] Core *coreAt(const Chip &chip, Coordinate place) const {
    return grids.at(&chip)[chip.model.indexOf(place)];
  }

  void wake(Core &core);
  /// The first counts.
  void fail(const findings::Finding &finding);

  /// Used under the checker alone, which has one thread.
  History history;

private:
  using Lock = std::unique_lock<std::recursive_mutex>;

  void work();
  void settle(Core &core, Risc::State state);
  void unpark(Core &core);
  void releaseSpinners();
  void onStall();
  bool hurryTransfers();

  std::vector<std::unique_ptr<Core>> cores;
  std::map<const Chip *, std::vector<Core *>> grids;

  std::recursive_mutex mutex;
  std::condition_variable_any hasChanged;
  std::deque<Core *> ready;
  std::vector<Core *> spinning;
  size_t running = 0;
  size_t unfinished = 0;
  uint64_t turns = 0;
  /// Since when no core has moved.
  std::optional<std::chrono::steady_clock::time_point> stalledSince;
  std::optional<findings::Finding> failure;
};

} // namespace crosslane::tensix
