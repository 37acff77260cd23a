#pragma once

#include "tools/check/order/Operation.h"

#include <deque>

namespace crosslane::check {

/// A block of a launch, or a transfer.
struct Agent {
  /// Null if it is retired.
  const Operation *operation = nullptr;
  uint64_t block = 0;

  bool operator==(const Agent &) const = default;
};

/// Which operations come after which, and who was running when.
///
/// Only one agent runs at a time, and a clock ticks for each of its accesses. The host's threads
/// count as one: what any of them has seen end comes before all that is queued later.
class Timeline {
public:
  using Operations = std::vector<std::shared_ptr<Operation>>;

  /// A new operation, which `after` includes from then on.
  std::shared_ptr<Operation> admit(Precedence &after);
  /// Leaves out what is retired, so that clocks stay small.
  void merge(Precedence &into, const Precedence &more) const;
  Operations retire(const Precedence &seen);
  /// Retires the oldest, if very many are open.
  Operations retireSurplus();
  [[nodiscard]] bool isEmpty() const { return open.empty(); }

  /// The ticks from the one that it gives are the agent's.
  uint64_t beginTurn(const std::shared_ptr<Operation> &operation, uint64_t block);
  uint64_t tick() { return ++time; }
  [[nodiscard]] uint64_t now() const { return time; }
  [[nodiscard]] Agent agentAt(uint64_t tick) const;
  [[nodiscard]] uint64_t retiredBelow() const {
    return turns.empty() ? time + 1 : turns.front().firstTick;
  }

  /// A Record holds a tick's low bits. When those wrap round, histories start afresh.
  [[nodiscard]] uint64_t era() const { return time >> Record::tickBits << Record::tickBits; }
  [[nodiscard]] uint64_t inEra(uint64_t tick) const { return std::max(tick, era() + 1) - era(); }

private:
  /// Those of some neighbouring blocks, which each took the same number of ticks.
  struct Turns {
    uint64_t firstTick;
    std::shared_ptr<const Operation> operation;
    uint64_t firstBlock;
    uint64_t count = 1;
    uint64_t ticksEach = 1;
  };

  [[nodiscard]] Operation *findOpen(uint64_t number) const;
  Operations retireIf(auto condition);

  /// Those that are not retired, the oldest first.
  Operations open;
  std::deque<Turns> turns;
  uint64_t operations = 0;
  uint64_t time = 0;
};

} // namespace crosslane::check
