// The order that fences and atomics give. A write to a flag after a fence is a release, and a
// thread that reads the flag comes after all that the fence covered, and all that the writer came
// after.
//
// Releases form a graph, where vector clocks would cost the square of the number of blocks. A warp
// searches it backwards, and only as far as a question needs.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <queue>
#include <unordered_map>
#include <unordered_set>

namespace crosslane::check {

/// Numbers rise with time; 0 is none.
using ReleaseId = uint64_t;
/// An operation's number, and a block of it.
using BlockId = std::pair<uint64_t, uint64_t>;
/// The latest release at each address.
using Flags = std::unordered_map<uintptr_t, ReleaseId>;

/// The ticks up to which a fence covers its own warp's accesses, and its block's.
struct Cover {
  uint64_t warp = 0;
  uint64_t block = 0;

  bool operator==(const Cover &) const = default;
};

struct Release {
  uint64_t tick = 0;
  BlockId block;
  uint32_t warp = 0;
  /// For readers in the same block, and for all others.
  Cover inBlock;
  Cover inDevice;
  std::vector<ReleaseId> parents;
};

class Releases {
public:
  ReleaseId add(Release release);
  /// Null if it has been merged into the summary.
  [[nodiscard]] const Release *find(ReleaseId id) const {
    return id >= firstKept ? &kept[id - firstKept] : nullptr;
  }
  /// A merged release covers everything up to this tick.
  [[nodiscard]] uint64_t summaryTick() const { return summarisedUpTo; }
  /// What a flag with no entry stands for.
  [[nodiscard]] ReleaseId summary() const { return summarisedUpTo != 0 ? firstKept - 1 : 0; }
  /// When nothing is left that could race.
  void clear();

  Flags flags;

private:
  std::deque<Release> kept;
  ReleaseId firstKept = 1;
  uint64_t summarisedUpTo = 0;
};

/// What one warp has acquired.
class Knowledge {
public:
  /// Whether it was news.
  bool learn(ReleaseId id);
  /// Releases from which all that it knows can be reached.
  [[nodiscard]] const std::vector<ReleaseId> &heads() const { return latest; }
  /// For a release whose parents include the heads.
  void replaceHeads(ReleaseId id);

  /// Whether a warp of `own` block comes after an access.
  bool covers(const Releases &releases, const BlockId &own, const BlockId &block, uint32_t warp,
              uint64_t tick);

private:
  static constexpr uint32_t anyWarp = UINT32_MAX;

  void visit(const Release &release, const BlockId &own);

  std::vector<ReleaseId> latest;
  std::unordered_set<ReleaseId> met;
  std::priority_queue<ReleaseId> unvisited;
  std::map<std::pair<BlockId, uint32_t>, uint64_t> coveredUpTo;
  /// The writes to flags, which come after their own fences.
  std::unordered_set<uint64_t> signals;
  uint64_t allCoveredUpTo = 0;
};

} // namespace crosslane::check
