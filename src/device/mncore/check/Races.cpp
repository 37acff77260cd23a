#include "device/mncore/check/Races.h"

#include "device/mncore/Inferred.h"

#include <algorithm>
#include <ranges>

namespace crosslane::mncore {
namespace {

/// Bounds the work for a program that never waits. Older transfers count as ended.
constexpr size_t mostUnderWay = 256;

} // namespace

void Footprint::add(Space space, uint8_t units, bool isWrite, int64_t address, size_t longWords) {
  const uint32_t size = longWordsOf(space);
  const uint32_t begin = address & (size - 1);
  const uint32_t end = begin + longWords;
  extents.push_back({space, units, isWrite, begin, std::min(end, size)});
  if (end > size)
    extents.push_back({space, units, isWrite, 0, end - size});
}

void Footprint::compact() {
  std::ranges::sort(extents);
  std::vector<Extent> joined;
  for (const Extent &next : extents) {
    Extent *last = joined.empty() ? nullptr : &joined.back();
    if (last && last->space == next.space && last->units == next.units &&
        last->isWrite == next.isWrite && next.begin <= last->end)
      last->end = std::max(last->end, next.end);
    else
      joined.push_back(next);
  }
  extents = std::move(joined);
}

bool Races::Transfer::endsBefore(const Transfer &later) const {
  return inferred::endInOrder(from, to, later.from, later.to);
}

void Races::Transfer::check(const Footprint &later, uint32_t laterSite,
                            const Reporter &reporter) const {
  for (const Extent &theirs : later.extents)
    for (const Extent &ours : footprint.extents)
      if (ours.space == theirs.space && (ours.units & theirs.units) != 0 &&
          (ours.isWrite || theirs.isWrite) && ours.begin < theirs.end && theirs.begin < ours.end)
        return reporter.race(ours.space, {laterSite, theirs.isWrite}, {site, ours.isWrite}, tag);
}

void Races::use(const Footprint &footprint, uint32_t site, const Reporter &reporter) const {
  for (const Transfer &transfer : underWay)
    transfer.check(footprint, site, reporter);
}

void Races::start(const Move &move, Footprint footprint, uint32_t site, const Reporter &reporter) {
  footprint.compact();
  Transfer started{move.from.start.space, move.to.start.space, move.tag, site,
                   std::move(footprint)};
  for (const Transfer &transfer : underWay)
    if (!transfer.endsBefore(started))
      transfer.check(started.footprint, site, reporter);
  if (underWay.size() == mostUnderWay)
    underWay.pop_front();
  underWay.push_back(std::move(started));
}

void Races::wait(uint8_t tag) {
  if (tag == 0)
    return;
  std::vector<const Transfer *> ended;
  std::deque<Transfer> remaining;
  for (Transfer &transfer : std::views::reverse(underWay)) {
    if (transfer.tag == tag)
      ended.push_back(&transfer);
    else if (std::ranges::none_of(
                 ended, [&](const Transfer *later) { return transfer.endsBefore(*later); }))
      remaining.push_front(std::move(transfer));
  }
  underWay = std::move(remaining);
}

} // namespace crosslane::mncore
