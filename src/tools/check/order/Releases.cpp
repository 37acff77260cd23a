#include "tools/check/order/Releases.h"

namespace crosslane::check {
namespace {

/// Past this, the earlier ones become one that covers everything: races may be missed, but none is
/// made up.
constexpr size_t mostReleases = size_t{1} << 18;

} // namespace

ReleaseId Releases::add(Release release) {
  if (kept.size() == mostReleases) {
    const uint64_t last = kept.back().tick;
    clear();
    summarisedUpTo = last;
  }
  kept.push_back(std::move(release));
  return firstKept + kept.size() - 1;
}

void Releases::clear() {
  if (kept.empty())
    return;
  firstKept += kept.size();
  kept = {};
  flags = {};
  summarisedUpTo = 0;
}

bool Knowledge::learn(ReleaseId id) {
  if (id == 0 || !met.insert(id).second)
    return false;
  latest.push_back(id);
  unvisited.push(id);
  return true;
}

void Knowledge::replaceHeads(ReleaseId id) {
  learn(id);
  latest = {id};
}

void Knowledge::visit(const Release &release, const BlockId &own) {
  // What a block passed round within itself goes out with its later release to the device.
  const bool wasPassedOn = coveredUpTo.contains({release.block, anyWarp});
  const Cover &cover = release.block == own || wasPassedOn ? release.inBlock : release.inDevice;
  if (cover != Cover{})
    for (const auto &[warp, tick] : {std::pair(release.warp, cover.warp), {anyWarp, cover.block}}) {
      uint64_t &known = coveredUpTo[{release.block, warp}];
      known = std::max(known, tick);
    }
  if (release.inBlock != Cover{})
    signals.insert(release.tick);
  for (const ReleaseId parent : release.parents)
    if (met.insert(parent).second)
      unvisited.push(parent);
}

bool Knowledge::covers(const Releases &releases, const BlockId &own, const BlockId &block,
                       uint32_t warp, uint64_t tick) {
  const auto isCovered = [&](uint32_t whose) {
    const auto found = coveredUpTo.find({block, whose});
    return found != coveredUpTo.end() && found->second >= tick;
  };
  while (allCoveredUpTo < tick && !isCovered(warp) && !isCovered(anyWarp) &&
         !signals.contains(tick)) {
    if (unvisited.empty())
      return false;
    const Release *release = releases.find(unvisited.top());
    if (release && release->tick < tick)
      return false;
    unvisited.pop();
    if (release)
      visit(*release, own);
    else
      allCoveredUpTo = releases.summaryTick();
  }
  return true;
}

} // namespace crosslane::check
