#pragma once

#include "tools/check/kernel/Runs.h"
#include "tools/check/kernel/Synchronisation.h"
#include "tools/check/report/Races.h"

namespace crosslane::check {

/// Compares each access of a block with the earlier ones to the same bytes.
class RaceCheck {
public:
  RaceCheck(Block &block, Synchronisation &order) : block(block), order(order) {}

  /// The accesses that follow are the event's, at the given site.
  void begin(const Event &event, uint32_t siteIndex, bool writes);

  /// `isUnchanged` says that a write leaves the value as it was.
  void add(const Target &target, uintptr_t address, size_t bytes, uint32_t thread,
           bool isUnchanged = false);
  /// The same for some of the event's lanes, whose accesses are aligned and lie in one target.
  void addLanes(const Event &event, const Target &target, const Runs &runs, Lanes unchanged = 0);

private:
  struct Judge : Bounds {
    [[nodiscard, gnu::always_inline]] bool examine(Record earlier, size_t offset) const {
      return check.examine({target, target.memory->base + offset, access, isUnchanged}, earlier);
    }

    RaceCheck &check;
    const Target &target;
    Record access;
    bool isUnchanged;
  };

  struct Access {
    const Target &target;
    uintptr_t address;
    Record record;
    bool isUnchanged;
  };

  /// How far apart the two accesses were made.
  enum class Distance : uint8_t { Warp, Block, Launch, Queues };

  [[gnu::noinline]] bool examine(const Access &access, Record record);
  void updateBounds();
  /// Null if the program means it so.
  [[nodiscard]] std::optional<Problem> classify(const Access &access, const EarlierAccess &earlier,
                                                Distance distance) const;
  [[nodiscard]] Finding describe(Problem problem, const Access &access,
                                 const EarlierAccess &earlier, Distance distance) const;
  [[nodiscard]] std::string cureFor(const Access &access, const EarlierAccess &earlier,
                                    Distance distance) const;

  Block &block;
  Synchronisation &order;
  const watch::Site *site = nullptr;
  Lanes lanes = 0;
  uint32_t warp = 0;
  uint64_t tick = 0;
  /// The event's record, without a thread.
  Record kind;
  /// What the bounds were worked out for: a turn, and the time of its last barrier.
  std::array<uint64_t, 3> boundsKey{};
  Bounds inShared{};
  Bounds inGlobal{};
};

} // namespace crosslane::check
