#pragma once

#include "tools/check/kernel/Synchronisation.h"
#include "tools/check/kernel/UnsetValues.h"

namespace crosslane::check {

/// Checks that the lanes which a collective's mask names take part, and passes taints through
/// shuffles. A lane that is missing may yet turn out to be leaving the kernel, which is allowed.
class Meetings {
public:
  Meetings(Block &block, Synchronisation &order, UnsetValues &unset)
      : block(block), order(order), unset(unset) {}

  void beginBlock();

  // One for each of those events.
  void meet(const Event &event);
  void met(const Event &event);
  void noteReturn(const Event &event) { warps[event.warp].returning |= event.lanes; }
  void exit(const Event &event);

  /// The lanes do something that others can see.
  void noteWork(const Event &event) {
    if (const Warp &warp = warps[event.warp]; ((warp.missed | warp.awaited) & event.lanes) != 0)
      noteDetour(event, &event.site);
  }

private:
  struct Warp {
    Lanes posted = 0;
    /// Named by a collective that has gone ahead without them.
    Lanes missed = 0;
    /// Named by one that still waits, and those of them that have done something else meanwhile.
    Lanes awaited = 0;
    Lanes detoured = 0;
    Lanes returning = 0;
  };

  struct Post {
    uint32_t site = 0;
    Lanes mask = 0;
    uint32_t taint = 0;
    uint32_t source = 0;
    uint32_t resultTaint = 0;
    /// For a lane that was missed: the collective, and a thread that called it.
    uint32_t missedAt = 0;
    uint32_t missedBy = 0;
    /// Where it went instead; null if it only left the kernel.
    const watch::Site *detour = nullptr;
  };

  void resolve(const Event &event, unsigned leader);
  void noteDetour(const Event &event, const watch::Site *site);
  void reportMissed(uint32_t thread);
  void reportUnnamed(uint32_t thread);

  Block &block;
  Synchronisation &order;
  UnsetValues &unset;
  std::vector<Warp> warps;
  /// Empty until the first collective.
  std::vector<Post> posts;
};

} // namespace crosslane::check
