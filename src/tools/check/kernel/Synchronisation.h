#pragma once

#include "tools/check/kernel/Block.h"

namespace crosslane::check {

/// What a block's barriers, warp syncs, fences and atomics have put in order.
class Synchronisation {
public:
  explicit Synchronisation(Block &block) : block(block) {}

  void beginBlock();
  /// Of HintedSpaces.
  void passBarrier(unsigned spaces);
  void syncLanes(uint32_t warp, Lanes lanes);
  void fence(uint32_t warp, bool staysInBlock);

  /// A read of a flag, and a write.
  void acquire(uint32_t warp, const Target &target, uintptr_t address);
  void release(uint32_t warp, const Target &target, uintptr_t address, bool staysInBlock);

  /// The block's accesses before this tick come before all its later ones.
  [[nodiscard]] uint64_t orderedBelow(Space space) const {
    return space == Space::Shared ? sharedBarrier : globalBarrier;
  }
  /// For two threads of one warp.
  [[nodiscard]] bool hasSyncedWith(uint32_t thread, uint32_t other, uint64_t tick) const;
  bool hasAcquired(uint32_t thread, const Agent &agent, uint32_t other, uint64_t tick);

private:
  /// For readers in the block, and for all.
  template <typename Value> struct ByScope {
    Value inBlock{};
    Value inDevice{};
  };

  struct Warp {
    /// The tick of the last sync of all its lanes.
    uint64_t syncedAt = 0;
    /// Row a, column b: the tick up to which lane a comes after lane b. Empty until it is needed.
    std::vector<uint64_t> lanesSyncedAt;
    ByScope<Cover> fenced;
    /// Null until it acquires something.
    std::unique_ptr<Knowledge> knowledge;
  };

  Flags &flagsOf(const Target &target);
  void learn(Warp &warp, ReleaseId id);
  void shareKnowledge();

  Block &block;
  Releases &releases = block.checker.releases;
  std::vector<Warp> warps;
  uint64_t sharedBarrier = 0;
  uint64_t globalBarrier = 0;
  ByScope<uint64_t> lastFence;
  ByScope<uint64_t> lastFenceBeforeBarrier;
  Flags sharedFlags;
  bool hasNewsToShare = false;
};

} // namespace crosslane::check
